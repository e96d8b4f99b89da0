from itertools import product

import pytest

from builder.starting.forms import QUESTIONS, StartForm
from rulesets.lab.playtest import playtest
from rulesets.rulebooks.rules import as_text, rules_of
from tests.rulesets.rulebooks.kit import each, play, seat

EXAMPLE = {"roll": "d20 + rank", "double": "20"}
BUSY = {
    **{"roll": "2d6 + skill", "reach": "armour", "defence": "2d6 + agility", "double": "11"},
    **{"damage": "d4 + strength", "picks": "High cut, Low cut, Parry, Duck", "boss": "12"},
}


def made(**answers):
    form = StartForm(answers)
    assert form.is_valid(), form.errors
    return form.system


def choices(question):
    return [key for key, _ in StartForm.base_fields[question].choices]


@pytest.mark.parametrize(("who", "round_"), list(product(choices("who"), choices("play"))))
def test_every_combination_plays_to_an_end_and_is_short(who, round_):
    for stake, end, details in product(choices("stake"), choices("end"), ({}, BUSY)):
        system = made(**dict(zip(QUESTIONS, (who, round_, stake, end), strict=True)), **details)
        found = playtest(system, 2)
        assert (found.finished, found.faults) == (2, []), system.rulebook
        assert len(system.rulebook.splitlines()) < 80
        assert "_" not in "".join(as_text(rules_of(system)))


def test_the_forum_post_needs_nothing_but_the_questions():
    ana = seat("Ana", [10, 9, 20, 3, 20], rank=2)
    bo = seat("Bo", [11, 11, 19, 20, 1])
    outcome = play(made(**EXAMPLE), ana, bo)
    assert (outcome.winners, each(outcome, "hits")) == (["Ana"], [2, 5])


@pytest.mark.parametrize("who", choices("who"))
def test_the_starters_differ_in_every_number_and_can_all_be_hit(who):
    system = made(who=who, play="reach", roll="d4 + rank", reach="armour", damage="1 + might")
    sheets = system.book.starters.values()
    assert len({sheet["rank"] for sheet in sheets}) == len(sheets) > 1
    assert len({sheet["might"] for sheet in sheets}) == len(sheets)
    assert {sheet["armour"] for sheet in sheets} == {3, 4}
    assert max(sheets, key=lambda s: s["rank"]) != max(sheets, key=lambda s: s["might"])


def test_turns_against_a_number_with_damage_dice():
    system = made(play="reach", reach="12", stake="hp", hp="9", damage="d6+1", double="20")
    outcome = play(system, seat("Ana", [15, 12, 2, 20, 2]), seat("Bo", [3, 11]))
    assert (outcome.winners, each(outcome, "hp")) == (["Ana"], [9, 0])


def test_a_tie_goes_to_the_defender_and_the_leader_wins_after_the_last_round():
    system = made(play="defence", stake="points", points="", end="best", rounds="1")
    outcome = play(system, seat("Ana", [15, 8, 5]), seat("Bo", [3, 8, 6]))
    assert (outcome.winners, each(outcome, "points")) == (["Bo"], [0, 1])


@pytest.mark.parametrize(
    ("answers", "ana", "bo"),
    [
        ({"play": "contest"}, [12, 9], [9, 7]),
        ({"play": "defence"}, [20, 12, 1, 9], [1, 9, 1, 7]),
        ({"play": "reach", "reach": "10+"}, [20, 13, 12], [1, 1]),
    ],
)
def test_a_hit_can_count_the_difference(answers, ana, bo):
    system = made(**answers, stake="points", points="5", damage="the difference")
    outcome = play(system, seat("Ana", ana), seat("Bo", bo))
    assert (each(outcome, "points"), system.book.sheet) == ([5, 0], {})


def test_each_pick_beats_the_next():
    picks = "Rock beats Scissors beats Paper beats Rock"
    system = made(play="picks", picks=picks, stake="points", points="2")
    ana = seat("Ana", choices=["rock", "rock", "paper", "paper"])
    bo = seat("Bo", choices=["scissors", "paper", "paper", "rock"])
    outcome = play(system, ana, bo)
    assert (outcome.winners, each(outcome, "points")) == (["Ana"], [2, 1])


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        ("1D20+Rank", "1d20 + rank"),
        ("a d20 plus your guild rank", "d20 + guild_rank"),
        ("/roll 100", "d100"),
        ("!roll 2d6 + the rank", "2d6 + rank"),
        ("/random 1-100", "1..100"),
        ("1-100", "1..100"),
        ("0..999 + 5", "(0..999) + 5"),
        ("2d20kh − 1", "2d20kh - 1"),
    ],
)
def test_a_roll_is_read_as_people_write_it(typed, formula):
    assert made(roll=typed).book.round[1].roll == formula


@pytest.mark.parametrize(
    ("answers", "field", "cause"),
    [
        ({"roll": "20"}, "roll", "needs dice"),
        ({"roll": "d20 +"}, "roll", "as in 2d6 + skill"),
        ({"roll": "d20 + attack"}, "roll", "attack bonus"),
        ({"roll": "d20 + round"}, "roll", "already means"),
        ({"roll": "500d6"}, "roll", "1 to 100 dice"),
        ({"double": "21"}, "double", "from 2 to 20"),
        ({"play": "reach", "roll": "d6"}, "reach", "its highest is 6"),
        ({"play": "picks", "picks": "Rock, rock, Paper"}, "picks", "different"),
        ({"damage": "strength"}, "damage", "“Strength” would go on the sheet"),
        ({"play": "picks", "damage": "the difference"}, "damage", "Nobody rolls"),
        ({"roll": "d20 + difference"}, "roll", "only after the roll"),
        ({"damage": "0"}, "damage", "never more than 0"),
        ({"stake": "points", "points": ""}, "points", "required"),
    ],
)
def test_an_answer_that_cannot_work_is_marked(answers, field, cause):
    errors = StartForm(answers).errors
    assert list(errors) == [field]
    assert cause in errors[field][0]


def test_an_answer_that_is_out_of_sight_is_no_obstacle():
    assert made(picks="", reach="?", rounds="0", hp="lots").is_duel
