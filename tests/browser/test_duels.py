import random
import re

import pytest
from playwright.sync_api import expect

from tests import tables
from tests.browser.playing import (
    PHONE,
    catch_up,
    play_to_the_end,
    seal,
    sign_up,
    sit,
    submit,
)


def meet(new_page, system, fill_in_sheet=None):
    """Two strangers sign up, and one accepts the other's challenge by its link."""
    ana, bo = new_page(), new_page(**PHONE)
    ana.goto("/")
    ana.get_by_role("link", name="Sign up").click()
    sign_up(ana, "ana")
    ana.get_by_role("link", name="Characters").click()
    ana.get_by_role("link", name=re.compile(f"Fill in a sheet.*{system}")).click()
    ana.get_by_label("Name", exact=True).fill("Ana")
    if fill_in_sheet:
        fill_in_sheet(ana)
    ana.get_by_role("button", name="Save").click()
    ana.get_by_role("link", name="Issue a challenge").click()
    ana.get_by_label("Stakes").fill("The last <b>horse</b>")
    ana.get_by_role("button", name="Issue the challenge").click()

    bo.goto(ana.get_by_label("Link to this challenge").input_value())
    bo.get_by_role("link", name="Sign up to answer").click()
    sign_up(bo, "bo")
    expect(bo.get_by_text("The last <b>horse</b>")).to_be_visible()
    bo.get_by_role("button", name="Accept").click()
    for page in ana, bo:
        expect(page.locator("#status")).to_have_text("Your move")
        expect(page).to_have_title(re.compile(r"● Ana vs .* · Tabletop"))
    return ana, bo


def test_two_strangers_play_a_stamina_duel_with_a_special(new_page):
    def fill_in_sheet(page):
        page.get_by_label("Strength").fill("30")
        expect(page.locator("#figures")).to_contain_text(re.compile(r"stamina\s*12", re.I))
        page.get_by_label("Blitz").check()

    ana, bo = meet(new_page, "Stamina Duel", fill_in_sheet)
    bo.get_by_role("radio", name="Jab").check()
    seal(ana, "Heavy")
    expect(ana.locator(".sealed-choice")).to_contain_text("Heavy")
    expect(bo.locator(".card.colour-crimson .sealed")).to_be_visible()
    expect(bo.get_by_role("radio", name="Jab")).to_be_checked()
    seal(ana, "Forward")
    seal(bo)
    for page in ana, bo:
        expect(page.locator("#feed .answers").first).to_contain_text(
            re.compile("Forward.*Jab", re.S)
        )

    submit(ana, ana.get_by_role("button", name="Use Blitz"))
    expect(bo.locator("#feed")).to_contain_text("Use Blitz")
    play_to_the_end([ana, bo], random.Random(1))
    expect(bo.locator("#status")).to_have_text(ana.locator("#status").inner_text())

    ana.get_by_role("button", name="Rematch").click()
    bo.get_by_role("button", name="Join the rematch").click()
    expect(ana.locator("#status")).to_have_text("Your move")
    assert ana.url == bo.url


def test_two_strangers_play_a_parity_duel(new_page):
    ana, bo = meet(new_page, "Parity Duel")
    seal(ana)
    seal(bo)
    catch_up(ana, bo)
    assert ana.locator("#feed .die").all_inner_texts() == bo.locator("#feed .die").all_inner_texts()
    expect(ana.locator("#feed .die")).to_have_count(2)

    ana.get_by_text("Standing orders", exact=True).click()
    ana.get_by_role("radio", name="Roll for me").check()
    submit(ana, ana.get_by_role("button", name="Save orders"))
    play_to_the_end([bo, ana], random.Random(1))
    expect(ana.locator(".card.down").first).to_be_visible()


STRONG = {"weapon_rank": "S", "masteries": {"slash": "S", "pyro": "C"}}
ARMED = {"hp": 15, "weapons": [{"name": "Sword", "kind": "direct", "power": 2}]}


@pytest.mark.parametrize(("ruleset", "sheet"), [("cinematic", STRONG), ("clash", ARMED)])
def test_a_duel_is_played_to_its_end(new_page, site, ruleset, sheet):
    ana, bo = tables.duel(ruleset, sheet, sheet)
    pages = [sit(new_page, site, ana), sit(new_page, site, bo, **PHONE)]
    play_to_the_end(pages, random.Random(1))
    expect(pages[1].locator("#status")).to_have_text(ana.encounter.verdict)


def test_the_dice_take_the_share_that_each_browser_draws(new_page, site):
    ana, bo = tables.duel()
    for player in ana, bo:
        seal(sit(new_page, site, player), "Jab")
    assert ana.encounter.entries.get(kind="answered").record.nonces == ["07" * 16] * 2
