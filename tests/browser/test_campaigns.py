"""A hunt leader runs week after week for hunters who never leave the game."""

from playwright.sync_api import expect

from encounters.actions import groups, posts
from encounters.actions.acting import acting
from encounters.models import Group
from encounters.views import log
from tests import tables
from tests.browser import scoring
from tests.browser.hunting import fill_in
from tests.browser.playing import sign_in, sit, submit
from tests.factories import UserFactory

# In the order of their turns.
PARTY = {
    **{"Dara Moss": "healer", "Ana Reed": "melee", "Borin Stonehide": "tank", "Cy Vale": "ranged"},
    **{"Eli Thorn": "caster", "Y'fen Tia": "melee", "Gale Ashby": "ranged", "Ivo Marsh": "caster"},
}
INITIATIVE = {name: 900 - place for place, name in enumerate(PARTY)} | {"You": 1}
# Ana hurts herself with a critical miss, and the other seven deal 2 each.
ROUND = dict.fromkeys(PARTY, 700) | {"Ana Reed": 3}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_a_gm_alone_runs_a_hunt_from_chat_and_carries_it_into_next_week(new_page, site):
    user, group = UserFactory(), Group(name="The Lanterns")
    groups.found(user, group)
    gm = sign_in(new_page(reduced_motion="reduce"), site, user)

    gm.goto(group.get_absolute_url())
    follow(gm, "Start a campaign")
    gm.get_by_label("Name").fill("The Long Fen")
    press(gm, "Start the campaign")
    campaign = gm.url

    follow(gm, "Import a roster")
    rows = "".join(f"{name},{role}\n" for name, role in PARTY.items())
    roster = {"name": "guild.csv", "mimeType": "text/csv", "buffer": f"Name,Role\n{rows}".encode()}
    gm.locator("[type=file]").set_input_files(roster)
    press(gm, "Preview")
    press(gm, "Import")
    expect(gm.get_by_text("8 new")).to_be_visible()

    gm.goto(campaign)
    gm.get_by_label("Against").select_option(label="Cinder Imp")
    press(gm, "Open chapter 1")
    follow(gm, "Change it")
    fill_in(gm, {"Players type their rolls": True})
    gm.get_by_role("button", name="Save and open the lobby").click()
    scoring.seat(gm, *PARTY)
    gm.get_by_label("Fixed HP for Cinder Imp").fill("14")
    submit(gm, gm.get_by_role("button", name="Set HP"))
    submit(gm, gm.get_by_role("button", name="Start the hunt"))

    scoring.paste(gm, scoring.chat(INITIATIVE, minute=0))
    scoring.paste(gm, scoring.chat(ROUND, minute=1))
    expect(gm.locator("#status")).to_have_text("Hunters win")
    expect(gm.locator("#recap")).to_contain_text("Ivo Marsh on Cinder Imp, for 2 damage")
    gm.get_by_text("Copy the recap").click()
    expect(gm.locator("#round-recap-discord-1")).to_contain_text("Ana Reed**: dealt 0, took 1")

    follow(gm, "Award a note, a wound or an item")
    fill_in(gm, {"Kind": "Wound", "What it is": "A cut hand", "Ana Reed": True})
    press(gm, "Award it, and another")
    expect(gm.get_by_text("Awarded to Ana Reed")).to_be_visible()
    fill_in(gm, {"Kind": "Item", "What it is": "The imp's ember", "Ivo Marsh": True})
    press(gm, "Award it")
    expect(gm.locator("#awarded")).to_contain_text("Ivo Marsh · Item: The imp's ember")

    press(gm, "Next hunt with this party")
    expect(gm.locator("#party .who")).to_have_count(8)
    ana = gm.locator("#brought li", has_text="Ana Reed")
    expect(ana).to_contain_text("Wound: A cut hand")
    expect(ana).to_contain_text("3 of 4 HP")
    submit(gm, gm.get_by_role("button", name="Start the hunt"))
    expect(gm.locator("#panel .card", has_text="Ana Reed")).to_contain_text("3/4")

    gm.goto(campaign)
    expect(gm.locator("#attendance tbody th")).to_have_text(sorted(PARTY))
    expect(gm.locator("#attendance td:last-child")).to_have_text(["2 of 2"] * 8)
    follow(gm, "Read or print it as one story")
    expect(gm.locator("article")).to_have_count(2)
    expect(gm.locator("#chapter-2")).to_contain_text("Ana Reed arrives with 3 of 4 HP.")


def test_the_browsers_own_print_has_every_page_of_a_log(new_page, site):
    gm, *_ = tables.hunt()
    posts.write(gm.viewer, "The first words.", voice="narrator")
    with acting(gm.viewer) as table:
        for number in range(2 * log.PAGE_LENGTH):
            table.notice(f"Notice {number}.")
    posts.write(gm.viewer, "The last words.", voice="narrator")
    page = sit(new_page, site, gm)
    for address in gm.url("table"), gm.url("log"), f"{gm.url('log')}?page=2":
        page.goto(address)
        assert not ("first words" in page.content() and "last words" in page.content())
        page.evaluate("addEventListener('beforeprint', () => { printed = main.textContent })")
        page.pdf()
        assert "The first words." in page.evaluate("printed")
        assert "The last words." in page.evaluate("printed")
        expect(page.locator(".whole-log")).to_have_count(0)

    page.emulate_media(media="print")
    for words in "The first words.", "The last words.":
        expect(page.get_by_text(words).filter(visible=True)).to_have_count(1)
