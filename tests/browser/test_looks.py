"""At a table, nothing is cut off, lies over something else, or jumps from under a thumb."""

import pytest
from playwright.sync_api import expect

from encounters.actions import challenges, play, posts
from tests import tables
from tests.browser.playing import PHONE, seal, sit
from tests.factories import CharacterFactory

LONG = "Seraphina Wolfsbane-Montmorency the Bold"

# Each piece of text in the cards that is clipped, or is not the topmost thing at its own end.
SPOILED = """(cards) => cards.flatMap((card) =>
  [...card.querySelectorAll(".who b, .who small, .bar > span")].filter((text) => {
    text.scrollIntoView({block: "center"});
    const {right, top, height} = text.getBoundingClientRect();
    const isClipped = text.scrollWidth > text.clientWidth + 1;
    return isClipped || !text.contains(document.elementFromPoint(right - 2, top + height / 2));
  }).map((text) => text.textContent)
)"""


@pytest.mark.parametrize("width", [360, 1280])
def test_a_hunts_cards_show_long_names_whole_beside_the_damage(new_page, site, width):
    monsters = {name: {"role": "monster", "base_hp": 900} for name in ("M" * 40, "Imp")}
    _, hunter = tables.hunt({LONG: {"role": "tank"}}, monsters)
    page = sit(new_page, site, hunter, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 1400})
    page.locator(".bar-1").evaluate_all("bars => bars.forEach((b) => (b.dataset.change = '−120'))")
    cards = page.locator(".card")
    expect(cards).to_have_count(3)
    assert cards.evaluate_all(SPOILED) == []


def test_the_seal_covers_no_name(new_page, site):
    ana, _ = tables.duel("parity")
    ana.choose()
    page = sit(new_page, site, ana, **PHONE)
    page.locator(".who b").first.evaluate("(name, text) => (name.textContent = text)", LONG)
    expect(page.locator(".card .sealed")).to_have_count(1)
    assert page.locator(".card").evaluate_all(SPOILED) == []


def test_picking_moves_nothing(new_page, site):
    ana, _ = tables.duel()
    page = sit(new_page, site, ana, **PHONE)
    before = page.locator(".play").bounding_box()
    page.get_by_role("radio", name="Assault").check()
    assert page.locator(".play").bounding_box() == before


def test_leaving_the_empty_composer_loses_no_click(new_page, site):
    ana, _ = tables.duel()
    page = sit(new_page, site, ana)
    page.get_by_placeholder("Write what happens").click()
    page.get_by_role("link", name="Read the whole log").click(delay=120)
    expect(page).to_have_url(ana.url("log"))


def test_a_move_brings_the_log_back_to_its_top(new_page, site):
    ana, _ = tables.duel()
    for _ in range(12):
        posts.write(ana.viewer, "Back in ten minutes.", voice="ooc")
    page = sit(new_page, site, ana)
    page.locator("#feed .entry").last.scroll_into_view_if_needed()
    expect(page.locator("#feed")).not_to_have_js_property("scrollTop", 0)
    seal(page, "Jab")
    expect(page.locator("#feed")).to_have_js_property("scrollTop", 0)


def test_a_phone_shows_your_own_hunter_before_your_choices(new_page, site):
    _, _, bo = tables.hunt(options={"pace": "sealed"})
    page = sit(new_page, site, bo, **PHONE)
    own, move, other = (
        page.locator(selector).bounding_box()["y"]
        for selector in (".card.own", "#panel .move", ".card:has([title=Ana])")
    )
    assert own < move < other


def test_a_right_to_left_name_does_not_turn_the_verdict_round(new_page, site):
    ana = tables.challenge()
    rival = CharacterFactory(name="אביגיל", ruleset="stamina")
    challenges.accept(tables.Player(ana.encounter, rival.owner).viewer, rival, accepts_death=True)
    play.yield_fight(ana.viewer, ana.seat.pk)
    page = sit(new_page, site, ana)
    for route in "table", "log":
        page.goto(ana.url(route))
        verdict = page.get_by_text(f"{rival.name} wins").first
        expect(verdict).to_have_css("direction", "ltr")
