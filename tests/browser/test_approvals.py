from playwright.sync_api import expect

from tests.approvals.guild import Guild
from tests.browser.playing import PHONE, sign_in


def test_a_sheet_of_99s_is_capped_sent_back_approved_and_changed(new_page, site):
    guild = Guild()
    guild.edit("Ana", strength=99, luck=99)
    gm, ana = new_page(), new_page(**PHONE)
    sign_in(gm, site, guild.gm)
    sign_in(ana, site, guild.user("Ana"))

    def edit(**numbers):
        for label, number in numbers.items():
            ana.get_by_label(label, exact=True).fill(str(number))
        ana.get_by_role("button", name="Save").click()

    gm.goto(guild.group.get_absolute_url())
    gm.get_by_role("link", name="Settings").click()
    gm.get_by_text("Set caps or require approval").click()
    gm.get_by_role("link", name="Sheets: Stamina Duel").click()
    gm.get_by_label("A GM must approve each sheet").check()
    gm.get_by_label("Strength: at most").fill("18")
    gm.get_by_label("Strength: cost of a point").fill("1")
    gm.get_by_label("Luck: cost of a point").fill("2")
    gm.get_by_label("Budget of points").fill("50")
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_text("up to 18, costs 1 a point")).to_be_visible()

    ana.goto(f"/challenges/new/stamina/?group={guild.group.pk}")
    ana.get_by_role("button", name="Issue the challenge").click()
    expect(ana.get_by_text("Strength is 99, and the cap is 18.")).to_be_visible()
    ana.get_by_role("link", name="See the group's sheets").click()
    ana.get_by_role("link", name="Edit Ana").click()
    ana.get_by_label("Strength", exact=True).fill("10")
    expect(ana.locator("#figures")).to_contain_text("It costs 208 points, and the budget is 50.")
    edit(Strength=18, Luck=16)
    ana.get_by_role("button", name="Submit Ana").click()
    expect(ana.get_by_text("50 of 50 points")).to_be_visible()

    gm.goto("/inbox/")
    gm.get_by_role("link", name="has submitted Ana").click()
    gm.locator("#submitted").get_by_role("link", name="Ana").click()
    gm.get_by_label("A note for its player").fill("A farmhand isn't that lucky")
    gm.get_by_role("button", name="Send it back").click()

    ana.goto("/inbox/")
    ana.get_by_role("link", name="A farmhand isn't that lucky").click()
    ana.get_by_role("link", name="Edit the sheet").click()
    edit(Luck=10)
    ana.get_by_role("button", name="Submit again").click()
    expect(ana.get_by_text("Waiting for a GM")).to_be_visible()
    gm.locator("#submitted").get_by_role("link", name="Ana").click()
    gm.get_by_role("button", name="Approve").click()
    expect(gm.get_by_text("Ana is approved.")).to_be_visible()

    ana.reload()
    ana.get_by_role("link", name="Issue a challenge").click()
    ana.get_by_role("button", name="Issue the challenge").click()
    expect(ana.get_by_text("Waiting for an opponent")).to_be_visible()

    ana.goto(guild.characters["Ana"].get_absolute_url())
    ana.get_by_role("link", name="Edit").click()
    edit(Luck=12)
    expect(ana.get_by_text("Changed, and waiting")).to_be_visible()
    gm.locator("#submitted").get_by_role("link", name="Ana").click()
    expect(gm.get_by_role("row", name="Luck 10 12")).to_be_visible()
