from playwright.sync_api import expect

from tests.browser.playing import PHONE, sign_in
from tests.ladders.league import League


def test_a_title_is_made_won_by_challenge_and_taken_back_by_a_void(new_page, site):
    league = League()
    league.fight("Ana", "Bo")
    league.fight("Ana", "Cy")
    gm, ana, bo = new_page(), new_page(), new_page(**PHONE)
    sign_in(gm, site, league.gm)
    sign_in(ana, site, league.characters["Ana"].owner)
    sign_in(bo, site, league.characters["Bo"].owner)

    gm.goto(league.group.get_absolute_url())
    gm.locator("#standing").get_by_role("link", name="Stamina Duel").click()
    gm.get_by_text("Make a title").click()
    gm.get_by_label("Its name").fill("The Iron Crown")
    gm.get_by_role("button", name="Make the title").click()
    gm.get_by_text("Give it, or take it away").click()
    gm.get_by_label("Holder").select_option(str(league.characters["Ana"].pk))
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_text("Held by Ana")).to_be_visible()

    bo.goto(league.group.get_absolute_url())
    expect(bo.locator("#standing .own")).to_contain_text("1443")
    expect(bo.get_by_role("link", name="Bo is number 3 of 3")).to_be_in_viewport()
    bo.get_by_role("link", name="The Iron Crown").click()
    bo.get_by_role("button", name="Challenge for the title").click()
    ana.goto("/inbox/")
    ana.get_by_role("link", name="Bo challenges for").click()
    for page in bo, ana:
        page.locator("form[id^=confirm]").get_by_role("button").click()
    ana.get_by_text("Yield or offer a draw").click()
    ana.on("dialog", lambda dialog: dialog.accept())
    ana.get_by_role("button", name="Yield").click()
    expect(bo.get_by_text("Bo takes the title")).to_be_visible()

    bo.get_by_role("link", name="The ladder").click()
    bo.locator("#standings").get_by_role("link", name="Bo").click()
    expect(bo.get_by_role("row", name="Ana 1–1–0")).to_be_visible()

    gm.get_by_role("link", name="Stamina Duel ladder").click()
    gm.get_by_text("Void: Bo vs Ana").click()
    gm.get_by_label("Why?").first.fill("She let him win")
    gm.get_by_role("button", name="Void this fight").click()
    expect(gm.get_by_role("row", name="Bo")).to_contain_text("1443")
    expect(gm.locator("#titles")).to_contain_text("The Iron Crown Ana")
