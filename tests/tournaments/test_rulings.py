"""Going back: the organiser's rulings, and undos at a table."""

import pytest

from encounters.actions import play
from encounters.refusals import Refused, Stale
from ladders import ratings
from tests.encounters.actions.test_races import at_once
from tests.tournaments.holding import Cup
from tournaments.actions import entries, organising, rulings
from tournaments.formats import Result

pytestmark = pytest.mark.django_db


def rated(cup):
    """Whether each character on the ladder has gone up."""
    by_id = ratings.of_characters(cup.group, "stamina")
    fought = {name: by_id[c.pk] for name, c in cup.characters.items() if c.pk in by_id}
    return {name: rating > ratings.FIRST_RATING for name, rating in fought.items()}


def test_a_no_show_is_logged_with_its_reason_and_leaves_the_ladder_alone():
    cup = Cup(3).start()
    table = cup.player("Bo")
    cup.award(1, "Cy")
    assert (table.encounter.status, cup.in_play, rated(cup)) == ("called_off", ["Ana vs Cy"], {})
    assert cup.log[-1] == "The organiser settles match 1 (Bo vs Cy): Cy wins. So ruled"
    assert "Reason: So ruled" in cup.news("Bo")


def test_when_both_forfeit_their_fight_is_void_and_the_next_has_a_bye():
    cup = Cup(4).start()
    table = cup.begin("Bo")
    rulings.settle(cup.gm, cup.match(2), Result(), "Both cheated")
    assert (table.encounter.is_finished, rated(cup)) == (True, {})
    cup.win("Di")
    assert cup.tournament.champion.name == "Di"


def test_a_correction_redraws_the_next_match_and_the_ladder_follows():
    cup = Cup(3).start()
    cup.win("Bo")
    assert rated(cup) == {"Bo": True, "Cy": False}
    cup.award(1, "Cy")
    assert (cup.in_play, rated(cup)) == (["Ana vs Cy"], {"Bo": False, "Cy": True})
    assert "is taken back" in cup.news("Ana")
    cup.award(1, "Bo")
    assert (cup.in_play, rated(cup)) == (["Ana vs Bo"], {"Bo": True, "Cy": False})


@pytest.mark.parametrize("cut_short", [lambda c: c.award(1, "Bo"), lambda c: c.withdraw("Cy")])
def test_the_ladder_follows_a_correction_to_a_fight_that_was_cut_short(cut_short):
    cup = Cup(3).start()
    cup.begin("Bo")
    cut_short(cup)
    assert rated(cup) == {"Bo": True, "Cy": False}
    cup.award(1, "Cy")
    assert rated(cup) == {"Bo": False, "Cy": True}
    rulings.settle(cup.gm, cup.match(1), Result(), "Both cheated", voids=True)
    assert rated(cup) == {}


def test_one_who_has_withdrawn_is_not_made_champion_by_a_bye():
    cup = Cup(4).start()
    cup.win("Ana")
    cup.withdraw("Ana")
    rulings.settle(cup.gm, cup.match(2), Result(), "Neither came")
    assert (cup.tournament.phase, cup.tournament.champion) == ("finished", None)


def test_a_correction_voids_what_has_been_played_since_only_when_told_to():
    cup = Cup(3).start()
    cup.win("Bo", "Ana")
    log = cup.log
    with pytest.raises(Refused, match=r"Match 2 \(Ana vs Bo\) follows from this result"):
        cup.award(1, "Cy")
    assert (cup.log, rated(cup)["Cy"]) == (log, False)
    cup.award(1, "Cy", voids=True)
    assert (cup.tournament.champion, cup.in_play) == (None, ["Ana vs Cy"])
    assert rated(cup) == {"Bo": False, "Cy": True}


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_swiss_round_is_paired_again_after_a_correction_unless_it_has_begun(has_begun):
    cup = Cup(4, "swiss").start()
    cup.win("Ana", "Bo")
    if has_begun:
        cup.begin("Ana")
    cup.award(1, "Cy")
    assert cup.in_play == (["Ana vs Bo", "Cy vs Di"] if has_begun else ["Ana vs Di", "Bo vs Cy"])


def test_a_withdrawal_can_be_taken_back_and_its_match_played():
    cup = Cup(3).start()
    cup.withdraw("Cy")
    with pytest.raises(Refused, match="Cy has withdrawn"):
        rulings.replay(cup.gm, cup.match(1), "A slip")
    entries.reinstate(cup.gm, cup.tournament, cup.entrant("Cy").pk, "A slip")
    rulings.replay(cup.gm, cup.match(1), "A slip")
    assert cup.in_play == ["Bo vs Cy"]


def test_a_ruling_on_a_match_that_has_just_ended_is_refused():
    cup = Cup(3).start()
    seen = cup.match(1)
    cup.win("Bo")
    with pytest.raises(Stale, match="just changed"):
        rulings.settle(cup.gm, seen, Result(3), "Bo never came")


@pytest.mark.parametrize("format", ["single", "double", "round_robin", "swiss"])
def test_an_undo_takes_back_the_matches_that_followed(format):
    cup = Cup(4, format).start()
    cup.win("Bo")
    before = cup.in_play
    table = cup.win("Ana")
    assert cup.in_play not in ([], before)
    cup.undo(table)
    assert cup.in_play == before
    cup.win(before[0].removeprefix("Ana vs "))
    assert cup.match(1).result.winner != 1


def test_an_undo_says_why_it_cannot():
    cup = Cup(3, best_of=3).start()
    first, second = cup.win("Bo"), cup.win("Bo")
    with pytest.raises(Refused, match="next game of this match has begun"):
        cup.undo(first)
    cup.begin("Ana")
    with pytest.raises(Refused, match=r"Match 2 \(Ana vs Bo\) follows .* has begun"):
        cup.undo(second)
    cup.award(1, "Cy", voids=True)
    with pytest.raises(Refused, match="settled this match without this table"):
        cup.undo(second)


def test_undoing_a_game_calls_off_the_next_and_undoing_the_final_uncrowns():
    cup = Cup(3, best_of=3).start()
    first, second = cup.win("Bo"), cup.player("Bo")
    cup.undo(first)
    assert (second.encounter.status, cup.player("Bo").pk) == ("called_off", first.pk)
    cup.undo(cup.win("Bo", "Bo", "Ana", "Ana"))
    assert (cup.tournament.phase, cup.tournament.champion) == ("running", None)


def test_calling_it_off_closes_waiting_tables_and_lets_fights_end():
    cup = Cup(4).start()
    cup.begin("Ana")
    organising.call_off(cup.gm, cup.tournament, "The hall is flooded")
    assert cup.in_play == ["Ana vs Di"]
    cup.win("Ana")
    assert (cup.in_play, cup.tournament.phase) == ([], "called_off")


def _yields(cup, *winners):
    return [(play.yield_fight, rival.viewer, rival.seat.pk) for rival in map(cup.begin, winners)]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("format", ["double", "swiss"])
def test_matches_that_end_in_the_same_instant_advance_once_each(format):
    cup = Cup(8, format).start()
    assert at_once(*_yields(cup, "Ana", "Bo", "Cy", "Di")) == 0
    assert sorted(" vs ".join(cup.in_play).split(" vs ")) == list(cup.characters)
    assert (cup.tournament.pairings.count(), cup.tournament.games.count()) == (8, 8)


@pytest.mark.django_db(transaction=True)
def test_of_a_result_and_a_ruling_in_the_same_instant_one_gives_way():
    cup = Cup(8).start()
    for number, winner in enumerate(["Ana", "Di", "Bo", "Cy"], 1):
        ending, match = _yields(cup, winner), cup.match(number)
        ruling = (rulings.settle, cup.gm, match, Result(match.second), "Too slow")
        assert at_once(*ending, ruling) == 1
    winners = {cup.board.by_seed[cup.match(n).result.winner].name for n in range(1, 5)}
    assert sorted(" vs ".join(cup.in_play).split(" vs ")) == sorted(winners)
