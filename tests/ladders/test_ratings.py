from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from encounters.actions import leaving
from encounters.actions.acting import acting
from encounters.models import Holder
from encounters.refusals import NotAllowed, Stale
from ladders import ratings
from ladders.actions import rulings, seasons
from ladders.fights import Fight, Fighter
from ladders.models import Bout
from tests.hunts import signed_in

# Worked out by hand from Weng and Lin's update: v = 200² + 10², and v / (2 √(2v + 2·150²)) = 56.7.
FIRST_WIN = {"Ana": 1557, "Bo": 1443}


def test_a_first_win_between_equals(league):
    league.fight("Ana", "Bo")
    assert league.ratings() == FIRST_WIN


def test_an_upset_is_worth_more_than_an_expected_win(league):
    league.fight("Ana", "Bo")
    league.fight("Ana", "Bo")
    league.fight("Bo", "Ana")
    bo, ana = (league.ladder().by_id[league.characters[name].pk] for name in ("Bo", "Ana"))
    assert bo.history[2].change > ana.history[0].change > ana.history[1].change > 0


def test_an_undo_corrects_every_later_rating(league):
    first = league.fight("Cy", "Ana")
    league.fight("Ana", "Bo")
    assert league.ratings()["Bo"] != FIRST_WIN["Bo"]
    league.undo(first)
    assert league.ratings() == FIRST_WIN


def test_a_void_fight_counts_for_nothing_until_it_is_restored(league):
    table = league.fight("Ana", "Bo")
    rulings.set_void(league.gm, league.group, table.pk, is_void=True, reason="Thrown")
    assert league.ratings() == {}
    told = league.characters["Ana"].owner.notifications.last()
    assert told.text == "Your fight is void, and leaves the ladder: Thrown"
    with pytest.raises(Stale, match="void already"):
        rulings.set_void(league.gm, league.group, table.pk, is_void=True, reason="Again")
    rulings.set_void(league.gm, league.group, table.pk, is_void=False, reason="It wasn't")
    assert league.ratings() == FIRST_WIN


def test_the_records_and_the_ladder_each_say_why_they_can_differ(league):
    table, client = league.fight("Ana", "Bo"), signed_in(league.gm)
    rulings.set_void(league.gm, league.group, table.pk, is_void=True, reason="Thrown")
    home = client.get(league.group.get_absolute_url())
    assert [(row.name, row.wins) for row in home.context["records"]] == [("Ana", 1), ("Bo", 0)]
    assert "follows a GM's voids and corrections" in home.text
    ladder = client.get(reverse("ladder", args=[league.group.code, "stamina"]))
    assert "even those that a GM has since voided or corrected" in ladder.text


def test_playing_the_ending_again_is_no_way_round_a_ruling(league):
    table = league.fight("Ana", "Bo")
    rulings.set_void(league.gm, league.group, table.pk, is_void=True, reason="Thrown")
    league.undo(table)
    league.give_in(table, "Bo")
    assert league.ratings() == {}


@pytest.mark.parametrize(
    ("winner", "expected"), [("Ana", FIRST_WIN), ("", {"Ana": 1500, "Bo": 1500}), (None, {})]
)
def test_a_corrected_result(league, winner, expected):
    table = league.fight("Bo", "Ana")
    assert league.ratings()["Bo"] == 1557
    rulings.overrule(table, winner, by=league.gm, reason="Misread")
    assert league.ratings() == expected


def test_only_a_gm_of_the_group_rules(league):
    table, ana = league.fight("Bo", "Ana"), league.characters["Ana"].owner
    with pytest.raises(NotAllowed):
        rulings.set_void(ana, league.group, table.pk, is_void=True, reason="I lost")
    with pytest.raises(NotAllowed):
        seasons.start(ana, league.group, 2)


def test_a_private_fight_does_not_count(league):
    league.fight("Ana", "Bo", visibility="private")
    assert league.ratings() == {}


@pytest.mark.parametrize("who", ["a bot", "the same account", "no character"])
def test_only_a_contest_counts(league, who):
    table = league.begin("Ana", "Bo")
    with acting(league.referee(table)) as locked:
        ana, bo = locked.seats
        change = {
            "a bot": {"holder": Holder.BOT, "bot": "random", "user": None},
            "the same account": {"user": bo.user},
            "no character": {"character": None},
        }
        locked.change(ana, **change[who])
    league.give_in(table, "Bo")
    table.refresh_from_db()
    assert table.is_finished
    assert league.ratings() == {}


def test_deleting_an_account_changes_no_rating_and_loses_its_fight(league):
    league.fight("Ana", "Bo")
    league.begin("Cy", "Bo")
    leaving.delete_account(league.characters["Bo"].owner)
    found = league.ratings()
    assert found["Ana"] == 1557
    assert found["Cy"] > 1500 > 1443 > found["Bo"]


def test_a_season_starts_afresh_and_can_be_taken_back(league):
    league.fight("Ana", "Bo")
    seasons.start(league.gm, league.group, 2, "Winter")
    with pytest.raises(Stale, match="Winter is being played"):
        seasons.start(league.gm, league.group, 2)
    league.fight("Cy", "Ana")
    assert (league.ratings(0), league.ratings()) == (FIRST_WIN, {"Cy": 1557, "Ana": 1443})
    seeds = ratings.of_characters(league.group, "stamina")
    assert [round(seeds[each.pk]) for each in league.characters.values()] == [1443, 1443, 1557]
    seasons.take_back(league.gm, league.group, 2)
    assert list(league.ratings()) == ["Cy", "Ana", "Bo"]


def test_teams_rise_and_fall_together_and_equal_ratings_share_a_rank():
    seats = [("Ana", "Red", "won"), ("Bo", "Red", "won"), ("Cy", "Blue", "lost")]
    fight = Fight(1, timezone.now(), [Fighter(n, *seat) for n, seat in enumerate(seats)])
    ana, bo, cy = ratings.rate([fight]).ranked
    assert (ana.rank, bo.rank, cy.rank) == (1, 1, 3)
    assert [each.name for each in ana.history[0].rivals] == ["Cy"]


def test_fights_from_before_there_were_ladders_are_put_on_them(league):
    league.fight("Ana", "Bo")
    league.fight("Cy", "Bo", visibility="private")
    league.begin("Cy", "Ana")
    Bout.objects.all().delete()
    import_module("ladders.migrations.0002_earlier_results").put_on_ladders(apps, None)
    assert league.ratings() == FIRST_WIN
