"""Three systems, each built from nothing with forms alone, and played to its end."""

import random

import pytest
from playwright.sync_api import expect

from builder.actions.drafts import draft_of
from encounters.models import StoredRulebook
from rulesets.verify import verify
from tests.browser.fitting import overflows
from tests.browser.hunting import fill_in
from tests.browser.playing import PHONE, catch_up, play_to_the_end, seal, sign_in, submit
from tests.browser.test_parties import card, join
from tests.factories import UserFactory
from tests.library import kept

GRID = """\tJab\tHigh cut\tRest
Jab\t1\t0\t1
High cut\t2\t2\t3
Rest\t0\t0\t0
"""


@pytest.fixture
def author(new_page, site):
    return sign_in(new_page(reduced_motion="reduce"), site, UserFactory(username="gwen"))


def press(page, name, nth=-1):
    """A button of the editor, which is then drawn again."""
    form = page.locator("#editor").element_handle()
    page.locator("#editor").get_by_role("button", name=name).nth(nth).click()
    page.wait_for_function("form => !form.isConnected", arg=form)


def field(page, label):
    """In the innermost form that is open."""
    return page.locator("#editor").get_by_label(label, exact=True).last


def put(page, answers):
    for label, answer in answers.items():
        control = field(page, label)
        if control.evaluate("control => control.matches('select')"):
            control.select_option(label=answer)
        else:
            control.fill(answer)
        expect(page.locator("#state")).to_contain_text("Saved")


def add_step(page, kind, answers):
    press(page, "Add a step")
    press(page, kind)
    put(page, answers)


def answer(page, ticks, answers):
    page.goto("/")
    page.get_by_role("link", name="build your own").click()
    for tick in ticks:
        page.get_by_label(tick).check()
    for label, text in answers.items():
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Make it").click()


def publish(page, *changes):
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Publish version")
    for change in changes:
        expect(page.locator("main .panel")).to_contain_text(change)
    page.get_by_label("A note for players").fill("Ready for Friday.")
    page.get_by_role("button", name="Publish").click()


def challenge(new_page, site, page):
    page.get_by_role("link", name="Challenge someone").click()
    page.get_by_role("button", name="Issue the challenge").click()
    friend = sign_in(new_page(reduced_motion="reduce", **PHONE), site, UserFactory())
    friend.goto(page.get_by_label("Link to this challenge").input_value())
    friend.get_by_role("button", name="Accept").click()
    expect(page.locator("#panel .move")).to_be_visible()
    return friend


def play_out(*pages):
    play_to_the_end(pages, random.Random(0))
    report = verify(pages[0].request.get(f"{pages[0].url}log/export.json").body())
    assert (report.is_finished, report.is_replayed) == (True, True)


def test_the_forum_post_takes_only_the_four_questions(new_page, site, author):
    answer(author, [], {"What you roll": "d20 + rank", "Double on": "20"})
    for rule in "a d20 + your rank", "a natural 20", "At 5 you are out":
        expect(author.locator("main")).to_contain_text(rule)
    play_out(author, challenge(new_page, site, author))
    expect(author.locator(".card.down")).to_contain_text("5/5")


def test_a_grid_duel_with_a_resource(new_page, site, author):
    ticks = ["a grid says what hits", "HP: at 0"]
    answer(author, ticks, {"HP at the start": "5", "What is it called?": "Sabres"})
    put(author, {"Name": "Wounds"})
    author.get_by_text("Paste from a spreadsheet").click()
    field(author, "Cells, with their headings").fill(GRID)
    press(author, "Use these cells")
    put(author, {"Jab against Rest": "2"})

    press(author, "Tracks")
    press(author, "Add a track")
    put(author, {"Name": "Wind", "Starts at": "2", "Goes up to": "3"})
    press(author, "Moves Jab")
    press(author, "High cut")
    put(author, {"Cost in Wind": "2"})
    press(author, "Rest")
    add_step(
        author, "Change a track", {"Track": "Wind", "Whose": "You", "How": "Add", "Amount": "2"}
    )
    expect(author.locator("#rules")).to_contain_text("It costs 2 wind")
    expect(author.locator("#sample")).to_contain_text("High cut")
    publish(author, "Wind", "High cut", "Wounds")

    friend = challenge(new_page, site, author)
    seal(author, "High cut")
    seal(friend, "Rest")
    expect(author.locator(".card.own")).to_contain_text("0/3")
    expect(friend.locator(".card.own")).to_contain_text("2/5")
    expect(author.get_by_role("radio", name="High cut")).to_be_disabled()
    play_out(author, friend)


def test_a_party_against_a_boss_with_a_heal_and_a_condition(new_page, author):
    ticks = ["A party, against", "roll to reach a number", "HP: at 0"]
    answer(author, ticks, {"to beat the boss": "4", "It must reach": "5"})
    author.get_by_role("link", name="Change the rules").click()
    press(author, "Conditions")
    put(author, {"Name": "On fire", "Lasts for": "2"})
    add_step(author, "Change a track", {})

    press(author, "Moves")
    press(author, "Add a move")
    put(author, {"Name": "Ignite", "Pick a target from": "Your enemies"})
    add_step(author, "Give a condition", {})
    press(author, "Add a move")
    put(author, {"Name": "Heal", "Pick a target from": "Your side"})
    put(author, {"Who has it": "Only players", "Uses in a fight": "2"})
    add_step(author, "Change a track", {"Amount": "a d4 plus your wisdom"})
    press(author, "Put Wisdom on the sheet")
    expect(author.locator("#editor")).to_contain_text("1 to 4, 2.5 on average")
    publish(author, "On fire", "Ignite", "Heal")

    author.get_by_role("link", name="Host a table").click()
    fill_in(author, {"Title": "Friday"})
    fill_in(author.get_by_role("group", name="New foe 1", exact=True), {"Foe": "The Boss"})
    author.get_by_role("button", name="Save and open the lobby").click()
    bo = join(new_page, author, "Bo", {})
    submit(author, author.get_by_role("button", name="Start the fight"))
    for page in in_order(author, bo):
        seal(page, "Ignite")
    expect(card(bo, "The Boss")).to_contain_text("On fire")
    for page in in_order(author, bo):
        seal(page, "Heal" if page is bo else "Ignite")
    expect(bo.locator("#feed")).to_contain_text("Heal")
    play_out(author, bo)


def in_order(*pages):
    """Each, as their turn comes."""
    for _ in pages:
        catch_up(*pages)
        yield next(page for page in pages if page.locator("[data-own-move]").count())


def test_typing_is_saved_without_moving_the_caret_and_survives_a_clash(new_page, site):
    rulebook = kept(UserFactory())
    first, second = (sign_in(new_page(**PHONE), site, rulebook.owner) for _ in range(2))
    for page in first, second:
        page.goto(f"/rulebooks/{rulebook.key}/edit/?at=round-1")
    dice = field(first, "Dice")
    dice.press("Home")
    first.keyboard.type("1 + rnk")
    expect(first.locator("#about-round-1-roll")).to_contain_text("nothing called “rnkd20”")
    expect(dice).to_have_attribute("aria-invalid", "true")
    for _ in "rnk":
        first.keyboard.press("Backspace")
    expect(first.locator("#rules")).to_contain_text("1 + a d20 + your rank")
    expect(dice).to_be_focused()
    assert not overflows(first)

    field(second, "Dice").fill("d8")
    expect(second.get_by_role("alert").first).to_contain_text("another tab")
    assert draft_of(rulebook).data["round"][1]["roll"] == "1 + d20 + rank"
    press(second, "Keep mine")
    expect(second.locator("#rules")).to_contain_text("rolls a d8")
    press(second, "Undo")
    expect(field(second, "Dice")).to_have_value("1 + d20 + rank")


def test_the_keyboard_is_enough_and_a_lost_connection_loses_nothing(new_page, site):
    rulebook = kept(UserFactory())
    page = sign_in(new_page(), site, rulebook.owner)
    page.goto(f"/rulebooks/{rulebook.key}/edit/?at=sheet")
    page.get_by_role("button", name="Add a field").press("Enter")
    expect(field(page, "Name")).to_be_focused()
    page.context.set_offline(True)
    page.keyboard.type("Luck")
    expect(page.locator("#state")).to_have_text("Not saved")
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator("#state")).to_have_text("Saved")
    page.get_by_role("button", name="Up", exact=True).press("Enter")
    expect(page.get_by_role("button", name="Luck")).to_be_focused()
    page.get_by_role("button", name="Copy", exact=True).dblclick()
    expect(field(page, "Name")).to_have_value("Luck 2")
    field(page, "Highest").fill("7")
    page.get_by_role("link", name="Rulebook", exact=True).click()
    expect(page.get_by_role("link", name="Change the rules")).to_be_visible()
    sheet = draft_of(StoredRulebook.objects.get()).data["sheet"]
    assert list(sheet) == ["luck", "rank", "luck_2"]
    assert sheet["luck_2"] == {"most": 7}
