"""A GM with no other browser open runs ten hunters."""

import re

from playwright.sync_api import expect

from tests import hunts
from tests.browser import scoring
from tests.browser.playing import PHONE, sit, submit
from tests.factories import CharacterFactory

DESKTOP = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
PARTY = {
    **{"Ana Reed": "melee", "Borin Stonehide": "tank", "Cy Vale": "ranged", "Dara Moss": "healer"},
    **{"Eli Thorn": "caster", "Y'fen Tia": "tank", "Gale Ashby": "melee", "Hana Rain": "healer"},
    **{"Ivo Marsh": "ranged", "Juniper Emberveil": "caster"},
}
INITIATIVE = {name: 900 - place for place, name in enumerate(PARTY)}
EFFORT = """
window.effort = {clicks: 0, keys: 0};
addEventListener("pointerdown", () => effort.clicks++, true);
addEventListener("keydown", () => effort.keys++, true);
"""


def begin(new_page, site, screen, monsters=1, **terms):
    gm = hunts.prepare(monsters=[{**hunts.IMP, "hp": 500}] * monsters, **terms)
    for name, role in PARTY.items():
        CharacterFactory(owner=gm.user, name=name, ruleset="hunt", sheet={"role": role})
    page = sit(new_page, site, gm, **screen)
    scoring.seat(page, "Ana Reed")
    submit(page, page.get_by_role("button", name="Seat all 9"))
    submit(page, page.get_by_role("button", name="Start the hunt"))
    return page


def test_a_round_is_a_number_and_enter_for_each_or_one_paste(new_page, site):
    gm = begin(new_page, site, DESKTOP, typed_rolls="on")
    scoring.paste(gm, scoring.chat(INITIATIVE | {"You": 1}, minute=0))
    gm.evaluate(EFFORT)

    for _ in PARTY:  # without waiting for any reply
        gm.keyboard.type("612\n")
    expect(gm.get_by_label("Cinder Imp's roll")).to_be_focused()
    gm.keyboard.type("200\n")
    expect(gm.locator(".table-heading")).to_contain_text("Round 2")
    assert gm.evaluate("effort") == {"clicks": 0, "keys": 44}
    expect(gm.locator("#feed .answered")).to_have_count(12)  # with initiative

    gm.get_by_role("radio", name="Dodge").click()
    expect(gm.locator("#rolls")).to_be_focused()
    rolls = scoring.chat(dict.fromkeys(PARTY, 612), minute=5)
    scoring.enter(
        gm, f"{rolls}\n[20:06](Cy Vale) oops\n{scoring.chat({'Cy Vale': 5, 'Zed Odd': 3}, 6)}"
    )
    submit(gm, gm.get_by_role("button", name="Only 612"))
    expect(gm.locator("#understood")).to_contain_text("Juniper Emberveil 612 (Attack")
    expect(gm.locator(".card", has_text="Ana Reed")).to_contain_text("Dodging")

    gm.locator("#rolls").fill("6120")
    gm.keyboard.press("Enter")
    expect(gm.locator("#alert")).to_contain_text("runs from 0 to 1000")
    expect(gm.locator("#rolls")).to_have_value("6120")

    gm.get_by_text("Copy a round for chat").click()
    expect(gm.get_by_label("Line 1 of the round")).to_be_visible()
    standing = gm.get_by_label("Line 1 of how everyone stands")
    expect(standing).not_to_have_value(re.compile("Cy Vale: 77/"))
    scoring.change(gm, "Cy Vale", "Set HP").get_by_role("spinbutton").fill("77")
    gm.keyboard.press("Enter")
    expect(standing).to_have_value(re.compile("Cy Vale: 77/"))


def test_an_action_that_is_on_the_page_already_becomes_one_entry_with_its_roll(new_page, site):
    gm = begin(new_page, site, DESKTOP, typed_rolls="on")
    scoring.paste(gm, scoring.chat(INITIATIVE | {"You": 1}, minute=0))
    expect(gm.locator("#feed .roll")).to_have_count(11)
    expect(gm.locator("#feed .answer")).to_have_count(0)  # A typed number is no choice.

    scoring.enter(gm)
    attacks = gm.locator("#feed .answered", has_text="Attack · Cinder Imp")
    expect(attacks).to_have_count(1)
    scoring.enter(gm, "612")
    expect(attacks).to_contain_text(["612"])
    expect(attacks).to_have_count(1)


def test_twelve_sealed_seats_fit_a_desktop_and_are_changed_on_their_cards(new_page, site):
    gm = begin(new_page, site, DESKTOP, monsters=2, typed_rolls="on", **{"options-pace": "sealed"})
    submit(gm, gm.get_by_role("button", name="Roll for the rest"))
    while gm.get_by_role("button", name="Roll for the rest").count():  # a tie
        submit(gm, gm.get_by_role("button", name="Roll for the rest"))
    expect(gm.locator("#panel .card")).to_have_count(12)
    for card in gm.locator("#panel .card").all():
        expect(card).to_be_in_viewport(ratio=1)

    gm.get_by_role("link", name="Choose for Dara Moss").click()
    gm.locator(".on-card").get_by_role("radio", name="Dodge").check()
    submit(gm, gm.locator(".on-card .play"))
    expect(gm.get_by_role("button", name="Seal the usual for my 11 seats")).to_be_visible()

    gm.set_viewport_size(PHONE["viewport"])
    gm.get_by_role("link", name="Change Cy Vale").click()
    expect(gm.get_by_role("spinbutton", name="HP")).to_be_focused()
    assert gm.evaluate("document.documentElement.scrollWidth") == 360
    gm.keyboard.type("1\n")
    expect(gm.locator(".card", has_text="Cy Vale")).to_contain_text("1/3")
    expect(gm.locator(".on-card:not(:empty)")).to_have_count(0)
