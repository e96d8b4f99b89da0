import io
import json
import re
from datetime import timedelta
from html import unescape
from zipfile import ZipFile

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from encounters import belongings
from encounters.actions import challenges, characters, groups
from encounters.exports.markup import BBCODE, MARKDOWN
from encounters.live.hub import hub
from encounters.refusals import Refused
from tests.drawn import form_on
from tests.factories import UserFactory
from tests.tables import Player
from tests.tournaments.holding import Cup
from tournaments import exports, paging
from tournaments.actions import entries, organising
from tournaments.models import Tournament
from tournaments.views import following

pytestmark = pytest.mark.django_db


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def url(cup, name="tournament", *args):
    return reverse(name, args=[cup.tournament.code, *args])


def send(user, address, **typed):
    client = signed_in(user)
    return client.post(address, form_on(client, address, address) | typed, follow=True)


def matches_on(page):
    return [int(number) for number in re.findall(r">Match (\d+)<", page.text)]


def seeds(cup):
    return [entrant.name for entrant in cup.board.entrants]


def test_a_new_tournament_takes_the_groups_rules_and_can_be_changed_until_it_starts():
    cup = Cup(3)
    groups.set_options(cup.gm, cup.group, cup.tournament.system, {"save_target": 12})
    new = reverse("tournaments-new", args=[cup.group.code, "stamina"])
    send(cup.gm, new, name="Weekly", round_length=timedelta(weeks=1))
    weekly = Tournament.objects.get(name="Weekly")
    assert (weekly.options["save_target"], weekly.round_length.days) == (12, 7)

    send(cup.gm, url(cup, "tournament-edit"), format="swiss")
    assert "changed the tournament's terms" in cup.news("Ana")
    cup.start()
    send(cup.gm, url(cup, "tournament-edit"), name="The Big Cup", format="double")
    assert (cup.tournament.name, cup.tournament.format) == ("The Big Cup", "swiss")
    with pytest.raises(Refused, match="too late"):
        organising.revise(cup.gm, cup.tournament, best_of=3)


def test_one_tap_on_the_link_joins_the_group_and_enters_a_starter_whom_nobody_has():
    cup = Cup(0)
    for user in UserFactory.create_batch(4):
        send(user, cup.tournament.get_invite_url())
    starters = list(cup.tournament.system.starters)
    assert (seeds(cup), cup.group.members.count()) == ([*starters, f"{starters[0]} 2"], 5)


def test_the_link_is_replaced_with_the_groups_and_never_lets_a_removed_member_back():
    cup = Cup(1)
    old, ana = cup.tournament.get_invite_url(), cup.user("Ana")
    groups.remove(cup.gm, cup.group, ana.memberships.get().pk)
    assertContains(signed_in(UserFactory()).get(old), "newer link", status_code=404)
    assertContains(send(ana, cup.tournament.get_invite_url()), "have been removed")


def test_a_full_tournament_still_lets_an_entrant_change_their_character(monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 3)
    cup = Cup(3)
    with pytest.raises(Refused, match="full"):
        cup.enter("Di")
    assert cup.group.members.count() == 4
    cup.enter("Di", owner=cup.user("Bo"))
    assert seeds(cup) == ["Ana", "Di", "Cy"]


def test_whoever_has_not_checked_in_or_cannot_fight_is_left_out_and_told():
    cup = Cup(5)
    organising.open_check_in(cup.gm, cup.tournament)
    for name in "Ana", "Bo", "Cy":
        entries.check_in(cup.user(name), cup.tournament, cup.entrant(name).pk)
    characters.retire(cup.characters["Cy"])
    assertContains(send(cup.gm, url(cup, "tournament-desk")), "2 can play so far")
    entries.check_in(cup.gm, cup.tournament, cup.entrant("Ed").pk)
    assert seeds(cup.start()) == ["Ana", "Bo", "Ed"]
    assert "without you. Di hasn't checked in." in cup.news("Di")
    assert "without you. Cy is retired." in cup.news("Cy")


def test_seeding_by_hand_by_rating_and_by_lot():
    cup = Cup(3)
    send(
        cup.gm, url(cup, "tournament-desk"), seeding="hand", **{f"seed-{cup.entrant('Cy').pk}": 1.5}
    )
    assert seeds(cup) == ["Ana", "Cy", "Bo"]
    cup.win("Bo", "Bo")

    def again(seeding):
        new = Tournament(group=cup.group, name="Again", ruleset="stamina")
        cup.pk = organising.announce(cup.gm, new).pk
        for character in cup.characters.values():
            entries.enter(character.owner, new, character)
        organising.start(cup.gm, new, seeding)
        return tuple(seeds(cup))

    assert again("rating") == ("Bo", "Ana", "Cy")
    first = again("lot")
    assert any(again("lot") != first for _ in range(15))


def test_an_unchanged_bracket_costs_one_query_and_sends_nothing(client, django_assert_num_queries):
    cup = Cup(3).start()
    live, seen = url(cup, "tournament-live"), {"seen": cup.tournament.revision}
    with django_assert_num_queries(1):
        assert client.get(live, seen).status_code == 204
    log = reverse("log", args=[cup.win("Bo").code])
    assertContains(client.get(live, seen), log)
    assertContains(client.get(log), url(cup))


def test_a_larger_bracket_takes_no_more_queries(client, django_assert_max_num_queries):
    cup = Cup(8, "double").start()
    cup.win("Ana", "Bo", "Cy", "Di")
    address = url(cup)
    with django_assert_max_num_queries(8):
        assertContains(client.get(address), "share a place")


def test_a_long_round_robin_opens_at_the_round_being_played(client, monkeypatch):
    monkeypatch.setattr(paging, "MATCHES_A_PAGE", 2)
    cup = Cup(4, "round_robin").start()
    cup.win("Ana", "Bo")
    page = client.get(url(cup))
    assert matches_on(page) == [3, 4]
    assert matches_on(client.get(url(cup), {"page": 1})) == [1, 2]
    assert matches_on(client.get(url(cup), {"page": 99})) == [5, 6]


def test_a_large_brackets_early_rounds_have_a_page_each_and_a_player_gets_their_own(
    client, monkeypatch
):
    monkeypatch.setattr(paging, "WHOLE_TREE", 2)
    monkeypatch.setattr(paging, "LAST_ROUNDS", 2)
    cup = Cup(5).start()
    page = client.get(url(cup))
    assert matches_on(page) == [1]
    assertContains(page, "Byes: <bdi>Ana</bdi>, <bdi>Bo</bdi>, <bdi>Cy</bdi>")
    assertContains(page, '<a href="?page=2#stage-1">The last rounds</a>')
    assert matches_on(signed_in(cup.user("Bo")).get(url(cup))) == [2, 3, 4]
    cup.win("Di")
    assert matches_on(client.get(url(cup))) == [2, 3, 4]


def test_long_standings_show_the_leaders_and_oneself_until_all_are_asked_for(monkeypatch):
    monkeypatch.setattr(following, "STANDINGS_SHOWN", 2)
    cup = Cup(5, "swiss").start()

    def standings(**query):
        page = signed_in(cup.user("Cy")).get(url(cup), query)
        return re.findall(r'scope="row"><bdi>(\w+)', page.text)

    assert standings() == ["Ed", "Ana", "Cy"]
    assert standings(standings="all") == ["Ed", "Ana", "Bo", "Cy", "Di"]


def test_a_waiting_table_shows_the_ways_out():
    cup = Cup(3).start()
    bo = cup.player("Bo")
    assertContains(bo.client.get(bo.url("table")), f'href="{url(cup)}#withdraw"')
    assertContains(bo.client.get(url(cup)), 'id="withdraw"')


def test_the_desk_says_who_keeps_a_rival_waiting():
    cup = Cup(8).start()
    cup.begin("Ana")
    bo = cup.player("Bo")
    challenges.confirm(bo.viewer, bo.seat.pk)
    absent = [card.awaited for card in cup.board.open_matches()]
    assert absent == [["Gil"], ["Di", "Ed"], ["Cy", "Flo"], []]
    desk = signed_in(cup.gm).get(url(cup, "tournament-desk"))
    assertContains(desk, "Waiting for <bdi>Gil</bdi></p>")


def test_a_match_is_in_play_only_once_both_are_ready_and_each_step_is_announced(
    client, monkeypatch, django_capture_on_commit_callbacks
):
    cup, heard = Cup(3, best_of=3).start(), []
    monkeypatch.setattr(hub, "publish", lambda *news: heard.append(news))

    def after(step):
        seen = cup.tournament.revision
        with django_capture_on_commit_callbacks(execute=True):
            step()
        assert (cup.tournament.channel, seen + 1) in heard
        page = client.get(url(cup, "tournament-live"), {"seen": seen})
        return re.findall("<span>(In play)|(Waiting for .*)</p>", page.text)

    bo, cy = cup.player("Bo"), cup.player("Cy")
    assert "Waiting for Bo and Cy" in exports.write(cup.board, MARKDOWN, "")
    assert after(lambda: challenges.confirm(bo.viewer, bo.seat.pk)) == [
        ("", "Waiting for <bdi>Cy</bdi>")
    ]
    assert after(lambda: challenges.confirm(cy.viewer, cy.seat.pk)) == [("In play", "")]
    assert after(lambda: cup.win("Bo")) == [("", "Waiting for <bdi>Bo</bdi> and <bdi>Cy</bdi>")]
    assert after(lambda: cup.award(1, "Cy")) == [
        ("", "Waiting for <bdi>Ana</bdi> and <bdi>Cy</bdi>")
    ]


def test_a_player_by_post_sees_the_deadline_in_the_news_the_bracket_and_the_table():
    cup = Cup(3, round_length=timedelta(weeks=1)).start()
    bo, due = cup.player("Bo"), cup.match(1).due_at
    assert "The match is due in 1 week." in cup.news("Bo")
    for address in url(cup), bo.url("table"):
        assertContains(bo.client.get(address), f'Due <time datetime="{due.isoformat()}">')
    cup.tournament.pairings.update(rings_at=None)
    late = bo.client.get(url(cup))
    assertContains(late, "Was due <time")
    assertContains(late, "You can play on")


def test_the_tables_of_a_best_of_three_say_how_the_match_stands():
    cup = Cup(3, best_of=3).start()

    def score_after(name):
        cy = Player(cup.win(name), cup.user("Cy"))
        return strip_tags(
            re.search('match-score">(.*)</p>', cy.client.get(cy.url("table")).text)[1]
        )

    assert score_after("Cy") == "Best of 3: Bo 0, Cy 1. "
    assert "game 2. So far: Bo 0, Cy 1." in cup.news("Cy")
    assert score_after("Cy") == "Best of 3: Bo 0, Cy 2. The match goes to Cy."


@pytest.mark.parametrize(("last", "is_level"), [("Bo", True), ("Ana", False)])
def test_a_champion_who_is_level_on_points_is_said_to_win_on_tie_breaks(client, last, is_level):
    cup = Cup(3, "round_robin").start()
    cup.win("Cy", "Ana", last)
    assert ("and first on <a" in client.get(url(cup)).text) == is_level
    assert ("champion, on tie-breaks" in exports.write(cup.board, MARKDOWN, "")) == is_level


def test_a_table_leads_its_player_to_their_next_one():
    cup = Cup(3).start()
    table = cup.win("Bo")
    bo, cy = (Player(table, cup.user(name)) for name in ("Bo", "Cy"))
    assertContains(bo.client.get(bo.url("table")), cup.player("Bo").url("table"))
    assertNotContains(cy.client.get(cy.url("table")), "Go to your next")
    assertRedirects(cy.client.get(url(cup, "tournament-enter")), url(cup))


def test_the_exports_link_every_log_and_keep_names_as_text(client):
    cup = Cup(2, "swiss")
    cup.enter("[b]*Cy*")
    log = reverse("log", args=[cup.start().win("Bo").code])
    markdown, bbcode = (exports.write(cup.board, m, "https://a.b") for m in (MARKDOWN, BBCODE))
    assert f"- Match 1: Ana vs **Bo** · L–W · [Log](https://a.b{log})\n" in markdown
    assert f"[*]Match 1: Ana vs [b]Bo[/b] · L–W · [url=https://a.b{log}]Log[/url]\n" in bbcode
    assert r"- \[b\]\*Cy\*: a bye" in markdown
    assert "[*]［b］*Cy*: a bye" in bbcode
    assertContains(client.get(url(cup)), "<td>1–1–0</td>")  # won, lost and drawn, as on a ladder
    assert "1st: Bo · won 1, lost 0, drew 0 · Points 1, Buchholz 1" in bbcode
    assert f"[url=http://testserver{log}]" in unescape(
        client.get(url(cup, "tournament-export")).text
    )


def _downloaded(user):
    with ZipFile(io.BytesIO(b"".join(belongings.zipped(user)))) as bundle:
        return json.loads(bundle.read("tournaments.json"))


def test_entries_and_rulings_are_in_a_download():
    cup = Cup(3).start()
    cup.award(1, "Bo")
    assert _downloaded(cup.gm)["logged"][-1]["reason"] == "So ruled"
    [entry] = _downloaded(cup.user("Bo"))["entered"]
    assert (entry["tournament"], entry["character"], entry["seed"]) == ("The Cup", "Bo", 2)


def test_the_groups_page_lists_what_can_be_joined_or_else_the_last_champion():
    cup = Cup(3)
    ana, home = signed_in(cup.user("Ana")), cup.group.get_absolute_url()
    assertContains(ana.get(home), "3 entrants, with you")
    cup.start().win("Bo", "Bo")
    assertContains(ana.get(home), "Won by <bdi>Bo</bdi>")
    organising.announce(cup.gm, Tournament(group=cup.group, name="Next", ruleset="stamina"))
    assertContains(ana.get(home), "Taking entries")
    assertNotContains(ana.get(home), "Won by")


def test_the_groups_page_says_when_a_tournament_waits_for_this_member():
    cup = Cup(3)

    def badge(name):
        page = Player(cup.tournament, cup.user(name)).client.get(cup.group.get_absolute_url())
        return next((each for each in ("Check in", "Your match") if f">{each}<" in page.text), "")

    organising.open_check_in(cup.gm, cup.tournament)
    assert badge("Ana") == "Check in"
    cup.tournament.entrants.update(is_checked_in=True)
    assert badge("Ana") == ""
    cup.start()
    assert (badge("Ana"), badge("Bo")) == ("", "Your match")
