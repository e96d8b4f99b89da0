from playwright.sync_api import expect

from tests.browser.hunting import fill_in, gather, join, start
from tests.browser.playing import PHONE, catch_up
from tests.browser.test_hunts import card, power, press
from tests.tables import loaded_dice


def add_row(page, section, noun, answers):
    page.locator("summary", has_text=section).click()
    rows = page.get_by_role("group", name=f"{noun}s of your own")
    rows.get_by_text("Add one").click()
    fill_in(rows.get_by_role("group", name=f"{noun} 1", exact=True), answers)


def test_a_gm_adds_a_role_and_a_debuff_in_the_middle_of_a_hunt(new_page, site):
    gm, ana, bo, cy, link = gather(new_page, site)
    with loaded_dice(600, 900, 800, 700):
        start(gm, ana, bo, cy)
    expect(bo.get_by_text("2 HP to one hunter")).to_be_visible()

    gm.get_by_text("More powers").click()
    gm.get_by_role("link", name="Change the rules").click()
    add_row(gm, "Setting up", "Role", {"Name": "Bard", "HP": 6, "Enmity": 2, "Group": "Healers"})
    add_row(gm, "Debuffs", "Debuff", {"Name": "Burning", "Damage": 2, "Turns": 2})
    gm.locator("summary", has_text="Healing").click()
    gm.locator("[name=rules-heal]").fill("3")
    gm.get_by_role("button", name="Change the rules").click()
    expect(bo.get_by_text("3 HP to one hunter")).to_be_visible()
    expect(cy.locator(".entry.commanded")).to_contain_text("Bard is a new role: 6 HP and 2 enmity")

    power(gm, "Cy", "Add debuff", {"Debuff": "Burning"})
    press(gm, "Add debuff")
    expect(card(cy, "Cy")).to_contain_text("Burning (2 turns)")
    di = join(new_page(**PHONE), link, "Di", "Bard")
    press(gm, "Admit")
    catch_up(gm, di)
    expect(card(di, "Di")).to_contain_text("Bard")
