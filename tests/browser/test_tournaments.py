from django.urls import reverse
from playwright.sync_api import expect

from encounters.actions import groups
from encounters.models import Group
from tests.browser.playing import PHONE, catch_up, seal, sign_in, sign_up, submit
from tests.factories import CharacterFactory, UserFactory
from tests.library import group_of, kept
from tests.tables import loaded_dice
from tests.tournaments.holding import Cup

NEWCOMER = "Wren the Quick"  # a starter


def announce(page, group):
    page.goto(group.get_absolute_url())
    page.get_by_role("link", name="Start a table").click()
    page.get_by_role("link", name="Hold a tournament").click()
    page.get_by_role("link", name="Parity Duel").click()
    page.get_by_label("Name", exact=True).fill("The Grindstone")
    page.get_by_label("Double elimination").check()
    page.get_by_role("button", name="Open sign-up").click()
    return page.get_by_role("textbox", name="Sign-up link").input_value()


def enter(page, name):
    page.get_by_role("radio", name=name).check()
    page.get_by_role("button", name="Enter").click()
    expect(page.get_by_role("status").filter(has_text=f"{name} is entered.")).to_be_visible()


def sit_down(*pages):
    """From the bracket, which shows each of them their table as it opens."""
    for page in pages:
        page.get_by_role("link", name="Go to your").click()
        submit(page, page.get_by_role("button", name="I am ready"))


def back_to_the_bracket(*pages):
    for page in pages:
        page.get_by_role("link", name="Go to the tournament").click()


def beat(winner, loser):
    sit_down(winner, loser)
    loser.get_by_text("Yield or offer a draw").click()
    loser.once("dialog", lambda dialog: dialog.accept())
    loser.get_by_role("button", name="Yield").click()
    back_to_the_bracket(winner, loser)


def roll_off(one, other, *faces):
    catch_up(one, other)
    with loaded_dice(*faces):
        seal(one)
        catch_up(one, other)
        seal(other)


def rule(page, number, ruling, reason):
    page.get_by_role("link", name=f"Match {number}", exact=True).click()
    page.get_by_label(ruling).check()
    page.get_by_label("Reason").fill(reason)
    page.get_by_role("button", name="Make the ruling").click()
    expect(page.locator("#log")).to_contain_text(reason)


def match(page, number):
    return page.locator(".match", has=page.get_by_text(f"Match {number}", exact=True))


def test_six_entrants_play_a_double_elimination_to_a_champion(new_page, site):
    gm, group = UserFactory(), Group(name="The Ashen Guild")
    groups.found(gm, group)
    organiser, watcher, players = sign_in(new_page(), site, gm), new_page(**PHONE), {}
    link = announce(organiser, group)
    watcher.goto(organiser.url)
    ladder = reverse("ladder", args=[group.code, "parity"])
    organiser.goto(ladder)
    expect(organiser.get_by_text("Nobody is rated")).to_be_visible()
    organiser.goto(group.get_absolute_url())
    organiser.get_by_role("link", name="The Grindstone").click()

    for name in "Ana", "Bo", "Cy", "Di", "Ed":
        character = CharacterFactory(name=name, ruleset="parity", sheet={"hp": 2})
        players[name] = sign_in(new_page(), site, character.owner)
        players[name].goto(link)
        enter(players[name], name)
    ana, bo, cy, di, ed = players.values()
    newcomer = new_page(**PHONE)
    newcomer.goto(link)
    newcomer.get_by_role("link", name="Sign up to enter").click()
    sign_up(newcomer, "newcomer")
    enter(newcomer, NEWCOMER)

    organiser.get_by_role("link", name="Start or change it").click()
    organiser.get_by_role("button", name="Open check-in").click()
    for page in *players.values(), newcomer:
        page.get_by_role("button", name="Check in").click()
    expect(watcher.get_by_text("Checked in")).to_have_count(6)
    organiser.get_by_role("link", name="Start or change it").click()
    organiser.get_by_label("By hand").check()
    organiser.get_by_role("button", name="Start the tournament").click()
    expect(watcher.locator(".match.bye .won bdi")).to_have_text(["Ana", "Bo"])

    rule(organiser, 2, "Cy wins", "The newcomer never came")
    expect(match(watcher, 2)).to_contain_text("By ruling")

    beat(di, ed)
    expect(match(watcher, 3).locator(".side bdi")).to_have_text(["Ana", "Di"])
    rule(organiser, 1, "Ed wins", "Ed yielded by mistake")
    expect(match(watcher, 3).locator(".side bdi")).to_have_text(["Ana", "Ed"])
    expect(di.get_by_text("is waiting for other results")).to_be_visible()

    newcomer.locator("summary", has_text="Withdraw").click()
    newcomer.get_by_role("button", name="Withdraw").click()
    for winner, loser in (bo, cy), (ana, ed), (cy, di), (cy, ed), (ana, bo), (cy, bo), (cy, ana):
        beat(winner, loser)
    expect(match(watcher, 6)).to_contain_text("Walkover")

    # Cy has come through the losers' bracket and taken the grand final, so there is a decider.
    sit_down(ana, cy)
    expect(ana.get_by_role("link", name="Decider")).to_be_visible()
    roll_off(ana, cy, 2, 2)  # Both fall, and a bracket allows no draw.
    expect(ana.locator("#status")).to_contain_text("draw")
    back_to_the_bracket(ana, cy)
    sit_down(ana, cy)
    roll_off(ana, cy, 2, 1)
    expect(watcher.locator(".champion h2")).to_have_text("Ana")
    match(watcher, 11).get_by_role("link", name="Log 2").click()
    expect(watcher.locator(".verdict").first).to_contain_text("Ana wins")

    organiser.goto(ladder)
    rows = organiser.locator("#standings tbody tr").all()
    records = {row.locator("a").inner_text(): row.locator("td").last.inner_text() for row in rows}
    # Ed has the corrected win, and neither the no-show nor the walkover was a fight.
    assert (records["Ed"], records["Di"], NEWCOMER in records) == ("1–2–0", "0–2–0", False)
    assert {*list(records)[:2]} == {"Ana", "Cy"}


def test_an_organiser_pairs_two_members_under_the_groups_own_rulebook(new_page, site):
    gm, *members = UserFactory.create_batch(3)
    group = group_of(gm, *members)
    kept(gm, group=group)
    organiser = sign_in(new_page(), site, gm)
    organiser.goto(group.get_absolute_url())
    for link in "Start a table", "Pair two members", "Fight Night":
        organiser.get_by_role("link", name=link).click()
    for label, member in zip(["One player", "The other"], members, strict=True):
        organiser.get_by_label(label).select_option(label=member.username)
    organiser.get_by_role("button", name="Make the match").click()

    for member in members:
        expect(organiser.get_by_role("button", name="Call it off")).to_be_visible()
        page = sign_in(new_page(**PHONE), site, member)
        page.goto(reverse("inbox"))
        page.get_by_role("main").get_by_role("link", name=" vs ").first.click()
        submit(page, page.get_by_role("button", name="I am ready"))
    expect(page.locator("[data-own-move]")).to_have_count(1)
    expect(organiser.get_by_role("button", name="Call it off")).to_have_count(0)


def test_a_bracket_follows_its_stream_and_polls_without_one(new_page, site):
    cup = Cup(3).start()
    listening, cut_off = new_page(), new_page()
    listening.add_init_script("setInterval = () => {}")
    cut_off.route(f"{site}/live/*", lambda route: route.abort())
    for page in listening, cut_off:
        with page.expect_response("**/live/?seen=*"):
            page.goto(cup.tournament.get_absolute_url())
        expect(match(page, 1)).to_contain_text("Waiting for Bo and Cy")
    cup.begin("Bo")
    for page in listening, cut_off:
        expect(match(page, 1)).to_contain_text("In play")


def test_a_matchs_page_follows_it_and_keeps_a_ruling_that_is_being_typed(new_page, site):
    cup = Cup(3).start()
    page = sign_in(new_page(), site, cup.gm)
    page.goto(cup.match(1).get_absolute_url())
    page.get_by_label("Cy wins").check()
    page.get_by_label("Reason").fill("Bo never came")

    cup.win("Bo")
    expect(page.locator(".match .won bdi")).to_have_text("Bo")
    page.get_by_role("button", name="Make the ruling").click()
    expect(page.get_by_text("Its result has changed.")).to_be_visible()
    expect(page.get_by_label("Reason")).to_have_value("Bo never came")


def test_the_page_of_a_match_that_is_taken_back_leads_to_the_bracket(new_page):
    cup = Cup(3).start()
    table, page = cup.win("Bo"), new_page(**PHONE)
    page.goto(cup.match(2).get_absolute_url())
    expect(page.get_by_role("heading", name="Ana vs Bo")).to_be_visible()

    cup.undo(table)
    expect(page.get_by_text("Match 2 waits for an earlier result.")).to_be_visible()
    expect(match(page, 1)).to_contain_text("In play")
