"""How few clicks, how little scrolling and how few bytes it takes to play. `-s` shows the bytes."""

import re

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from rulesets.registry import SYSTEMS
from tests import tables
from tests.browser.hunting import build_hunt
from tests.browser.playing import PHONE, seal, sign_in, sit, submit
from tests.factories import UserFactory

DUELS = [key for key, system in SYSTEMS.items() if system.is_duel]

# Everything that moves in a reveal, held still as soon as it starts.
HOLD_THE_REVEAL = """() => {
  window.held = new Set();
  const hold = () => document.getAnimations().forEach((each) => (each.pause(), held.add(each)));
  new MutationObserver(hold).observe(document.body, {subtree: true, attributes: true});
  const later = setTimeout;
  window.setTimeout = (action, delay) => delay > 1000 || later(action, delay);
}"""
FRAME_AT = """(time) => {
  for (const each of held) each.currentTime = time;
  const entry = document.querySelector("#feed .answered");
  const shows = (selector) => getComputedStyle(entry.querySelector(selector)).opacity === "1";
  const isFaceUp = (card) => getComputedStyle(card, "::after").visibility === "hidden";
  const bars = [...document.querySelectorAll(".bar-1 rect")];
  const share = (bar) => bar.getBBox().width / bar.parentNode.clientWidth;
  return {
    cards: [...entry.querySelectorAll(".answer")].map(isFaceUp),
    dice: shows(".die"),
    words: shows(".event"),
    question: getComputedStyle(document.querySelector(".question, .result")).opacity === "1",
    bar: Math.round(100 * Math.min(...bars.map(share))),
  };
}"""


def duel_of_starters(ruleset):
    first, second, *_ = map(to_builtins, SYSTEMS[ruleset].starters.values())
    return tables.duel(ruleset, first, second)


def duel_under_way(ruleset, moves=2):
    """Some moves in. Now and then the dice end a duel as soon as that."""
    for _ in range(20):
        players = duel_of_starters(ruleset)
        tables.play_out(*players, most_moves=moves)
        if players[0].encounter.is_running:
            return players
    raise AssertionError("No duel lasted.")


def in_view(locator):
    """Wholly on screen, with nothing over it."""
    expect(locator).to_be_in_viewport(ratio=0.99)
    assert locator.evaluate("""(element) => {
      const {x, y, width, height} = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


@pytest.mark.parametrize("size", [PHONE["viewport"], {"width": 1280, "height": 720}], ids=str)
def test_the_front_page_makes_its_three_offers_in_one_screen(new_page, size):
    page = new_page(viewport=size)
    page.goto("/")
    in_view(page.get_by_role("heading", level=1))
    for offer in "Try a duel now", "Challenge a friend", "Run a hunt":
        in_view(page.get_by_text(offer))


def test_three_clicks_from_the_front_page_to_a_reveal_with_no_scrolling(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    for click in (
        page.get_by_role("button", name="Try a duel now"),
        page.get_by_role("radio", name="Heavy"),
        page.get_by_role("button", name="Seal"),
    ):
        in_view(click)
        click.click()
    expect(page.locator("#stage .answer")).to_have_count(2)
    expect(page.locator("#stage .answer").first).to_contain_text("Heavy")
    in_view(page.locator("#stage"))


def test_two_clicks_and_a_name_from_a_link_to_a_seat_in_a_hunt(new_page, site):
    link = build_hunt(sign_in(new_page(), site, UserFactory()))
    page = new_page(**PHONE)
    page.goto(link)
    page.get_by_label("Your hunter's name").fill("Cy")
    page.get_by_role("radio", name="Healer").click()
    page.get_by_role("button", name="Join the hunt").click()
    expect(page.locator("#party")).to_contain_text("Cy Healer · you")


@pytest.mark.parametrize(
    ("ruleset", "clicks"),
    [
        ("stamina", [".pick", ".play"]),
        ("parity", [".play"]),
        ("cinematic", [".play"]),
        ("clash", [".pick"]),
        ("hunt", [".play"]),
    ],
)
def test_a_usual_turn_takes_one_click_or_two(new_page, site, ruleset, clicks):
    players = duel_of_starters(ruleset) if ruleset in DUELS else tables.hunt()
    page = sit(new_page, site, next(player for player in players if player.seat.is_awaited))
    *picks, last = (page.locator(f"#panel .move {control}").first for control in clicks)
    for pick in picks:
        pick.click()
    submit(page, last)


@pytest.mark.parametrize("ruleset", DUELS)
def test_a_phone_shows_both_hp_bars_with_every_choice(new_page, site, ruleset):
    mover = next(player for player in duel_under_way(ruleset) if player.seat.is_awaited)
    page = sit(new_page, site, mover, **PHONE)
    bars, choices = page.locator("#panel .bar-1"), page.locator("#panel :is(.pick, .play):visible")
    expect(bars).to_have_count(2)
    in_view(choices.first)
    for choice in choices.all():
        choice.scroll_into_view_if_needed()
        for shown in choice, *bars.all():
            in_view(shown)


def test_a_phone_comes_back_up_for_the_reveal(new_page, site):
    ana, bo = duel_of_starters("cinematic")
    pages = [sit(new_page, site, player, **PHONE) for player in (ana, bo)]
    seal(pages[0])
    assert pages[0].evaluate("scrollY") > 200
    seal(pages[1])
    for page in pages:
        expect(page.locator("#stage .answer")).to_have_count(2)
        in_view(page.locator("#stage .answers"))


def test_a_phone_shows_the_inbox_count_with_its_menu_shut(new_page, site):
    ana, _ = tables.duel()
    in_view(sit(new_page, site, ana, **PHONE).locator("#unread"))


def test_the_inbox_count_follows_a_duel_without_asking_the_server(new_page, site):
    ana, bo = tables.duel()
    page, asked = sit(new_page, site, ana), []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.install()
    expect(page.locator("#unread")).to_have_text("1")
    seal(page, "Defend")
    expect(page.locator("#unread")).to_be_hidden()
    bo.choose(action=1)
    expect(page).to_have_title(re.compile(r"^\(1\) ● "))
    page.clock.run_for(5_000)
    seal(page, "Defend")
    assert not [url for url in asked if "/inbox/" in url]


def test_each_duelist_can_read_both_sheets(new_page, site):
    ana, _ = tables.duel(bo={"strength": 47})
    page = sit(new_page, site, ana)
    page.get_by_text("Both sheets").click()
    expect(page.locator("#sheets .role").last).to_contain_text(re.compile(r"Bo.*Strength47", re.S))


def strike(page, ana, bo):
    """Play a round of a Parity Duel in which one is hurt. Returns the lower bar, in percent."""
    page.evaluate(HOLD_THE_REVEAL)
    with tables.loaded_dice(7, 4):
        submit(page, page.locator(".play"))
        tables.play_out(ana, bo, most_moves=1)
    expect(page.locator(".bar[data-change]")).to_have_count(1)
    expect(page.locator(".htmx-settling")).to_have_count(0)
    return min(round(100 * c.bars[0].value / c.bars[0].maximum) for c in ana.encounter.cards)


def test_a_reveal_turns_the_cards_then_the_dice_then_the_damage_in_about_a_second(new_page, site):
    ana, bo = tables.duel("parity")
    page = sit(new_page, site, ana)
    left = strike(page, ana, bo)
    down, turned, rolled, falling, over = (
        page.evaluate(FRAME_AT, time) for time in (0, 450, 750, 850, 1100)
    )
    assert down == {"cards": [False, False], "bar": 100} | dict.fromkeys(
        ["dice", "words", "question"], False
    )
    assert turned == down | {"cards": [True, True]}
    assert rolled == turned | {"dice": True}
    assert left < falling["bar"] < 100
    assert over == rolled | {"words": True, "question": True, "bar": left}


def test_a_reveal_is_instant_with_reduced_motion(new_page, site):
    ana, bo = tables.duel("parity")
    page = sit(new_page, site, ana, reduced_motion="reduce")
    left = strike(page, ana, bo)
    assert page.evaluate("held.size") == 0
    frame = page.evaluate(FRAME_AT, 0)
    assert frame == {
        "cards": [True, True],
        "dice": True,
        "words": True,
        "question": True,
        "bar": left,
    }


@pytest.mark.parametrize("table", ["duel", "console"])
def test_a_first_load_is_under_150_kb_and_a_second_is_only_the_page(new_page, site, table):
    party = {f"Hunter {number}": {"role": "healer"} for number in range(12)}
    monsters = {"Wyrm": {"role": "monster", "base_hp": 900}}
    players = duel_of_starters("stamina") if table == "duel" else tables.hunt(party, monsters)
    tables.play_out(*players, most_moves=6 if table == "duel" else 30)
    page = sign_in(new_page(), site, players[0].user)

    def load():
        page.goto(players[0].url("table"))
        return page.evaluate("""async () => {
          await Promise.all([...document.fonts].map((font) => font.load()));
          const entries = performance.getEntries().filter(({name}) => !name.endsWith("/live/"));
          return entries.filter((entry) => entry.transferSize).map((entry) => entry.toJSON());
        }""")

    first, second = load(), load()
    sizes = [sum(entry["transferSize"] for entry in entries) for entries in (first, second)]
    print(f"A {table} takes {sizes[0]:,} bytes at first, and then {sizes[1]:,}.")
    assert sizes[0] < 150_000
    assert [entry["name"] for entry in second] == [page.url]
    for entry in first:
        if entry["decodedBodySize"] > 1000 and ".woff2" not in entry["name"]:
            assert entry["encodedBodySize"] < entry["decodedBodySize"], entry["name"]
        if "/static/" in entry["name"]:
            # If this fails, a ?v= in the stylesheet is behind its file.
            headers = page.request.head(entry["name"]).headers
            assert "immutable" in headers["cache-control"], entry["name"]


def test_the_front_pages_systems_have_a_phones_whole_width(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    heading = page.get_by_role("heading", name="The systems").bounding_box()
    assert page.locator(".tiles").bounding_box()["width"] == heading["width"]
