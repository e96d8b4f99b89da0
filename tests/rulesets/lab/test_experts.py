from random import Random

import pytest
from msgspec import structs

from rulesets.engine import runner
from rulesets.lab import bots
from rulesets.lab.simulation import Experiment, simulate
from rulesets.registry import SYSTEMS
from rulesets.systems.hunt import questions as hunt_questions
from rulesets.systems.stamina.questions import action_question

from .matchups import hunt, matchup


def expert_against_random(fight, fights, **settings):
    system, setup = fight
    return simulate(system, Experiment(setup, ("expert", "random"), **settings), fights)


def test_the_stamina_expert_beats_random_nine_times_in_ten():
    tally = expert_against_random(matchup("stamina", Ana={}, Bo={}), 200)
    assert tally.win("Ana").interval()[0] > 0.9


HABITS = {
    "highest": lambda duel, numbers: max(numbers),
    "defend": lambda duel, numbers: 1,
    "jab": lambda duel, numbers: 2 if 2 in numbers else 1,
    "alternate": lambda duel, numbers: max(numbers) if duel.round % 2 else 1,
}


def expert_against_habit(monkeypatch, habit, fights, **sheets):
    def follow(system, duel, seat, question, rng):
        if question.topic != "action":
            return {"use": True}
        numbers = [pick.value for pick in question.parts[0].legal]
        return {"action": HABITS[habit](duel, numbers), "declare": None}

    monkeypatch.setattr(bots.chance, "choose", follow)
    return expert_against_random(matchup("stamina", **sheets), fights)


@pytest.mark.parametrize("habit", HABITS)
def test_the_stamina_expert_beats_a_simple_habit(monkeypatch, habit):
    tally = expert_against_habit(monkeypatch, habit, 60, Ana={}, Bo={})
    assert tally.win("Ana").share > 0.95


def test_the_stamina_expert_breaks_out_of_a_stalled_duel(monkeypatch):
    isaude, brannoch, _ = SYSTEMS["stamina"].starters.values()
    tally = expert_against_habit(monkeypatch, "highest", 60, Ana=isaude, Bo=brannoch)
    assert tally.unfinished.count == 0


def test_the_stamina_expert_mixes_its_picks_only_where_that_matters():
    system, setup = matchup("stamina", Ana={}, Bo={})
    duel, rng = runner.opening_state(system, setup), Random(0)
    ana, bo = duel.duelists

    def picks():
        question = action_question(ana)
        choices = (bots.choose("expert", system, duel, "Ana", question, rng) for _ in range(99))
        return {choice["action"] for choice in choices}

    ana.stamina, bo.stamina = 6, 5
    assert len(picks()) > 1
    bo.hp, bo.stamina = 1, 5
    assert picks() == {6}


@pytest.mark.parametrize(
    "special", ["feint", "parry", "riposte", "blitz", "tactical", "lucky_dodge", "force_of_will"]
)
def test_the_stamina_expert_uses_its_special(special):
    system, setup = matchup("stamina", Ana={"hp": 5, "specials": [special]}, Bo={"hp": 7})
    assert special in simulate(system, Experiment(setup, count_events=True), 20).events


@pytest.mark.parametrize(
    ("key", "options", "starter", "fights"),
    [
        ("parity", {"two_dice": True}, 0, 300),
        ("clash", {}, 0, 60),
        ("clash", {}, 1, 60),
        ("clash", {"responses": "sealed"}, 2, 100),
        ("cinematic", {}, 0, 600),
        ("cinematic", {"swift": True}, 1, 600),
        ("cinematic", {"setup": "open"}, 2, 600),
    ],
)
def test_the_expert_beats_random_with_the_same_starter(key, options, starter, fights):
    sheet = list(SYSTEMS[key].starters.values())[starter]
    tally = expert_against_random(matchup(key, options, Ana=sheet, Bo=sheet), fights)
    assert tally.win("Ana").interval(0.99)[0] > tally.win("Bo").interval(0.99)[1]


def test_the_parity_expert_spares_a_life_when_that_costs_nothing():
    fight = matchup("parity", {"two_dice": True, "hostile": True}, Ana={}, Bo={"hp": 3})
    events = expert_against_random(fight, 30, count_events=True).events
    assert "Bo" in events["spared"]
    assert "Bo" not in events.get("death", {})


@pytest.mark.parametrize("pace", ["turns", "sealed"])
def test_both_sides_of_a_hunt_do_better_as_experts(pace):
    system, setup = hunt({"pace": pace}, Roc={"base_hp": 38, "debuffs": ["bleed", "blind"]})

    def party_wins(party, monster):
        tally = simulate(system, Experiment(setup, (party,) * 5 + (monster,)), 100)
        return tally.win("Oru Stonehide").interval(0.99)

    low, high = party_wins("expert", "expert")
    assert party_wins("random", "expert")[1] < low
    assert party_wins("expert", "random")[0] > high


def test_a_hunt_sees_aoes_debuffs_heals_and_cleanses():
    system, setup = hunt(Roc={"base_hp": 40, "debuffs": ["poison", "blind"]})
    events = simulate(system, Experiment(setup, count_events=True), 30).events
    assert {"aoe_hit", "targeted", "poison_taken", "blind_taken", "heal", "cleansed"} <= {*events}


@pytest.mark.parametrize("seat", SYSTEMS["hunt"].starters)
def test_a_hunter_cannot_tell_hidden_hp_apart(seat):
    system, setup = hunt(Imp={"base_hp": 40}, Roc={"base_hp": 40})

    def target(shown, imp, roc):
        state = runner.opening_state(system, structs.replace(setup, options={"monster_hp": shown}))
        state.named("Imp").hp, state.named("Roc").hp = imp, roc
        me = state.named(seat)
        question = hunt_questions.turn_question(state, me, hunt_questions.survey(state))
        return bots.choose("expert", system, state, seat, question, Random(0))["target"]

    assert (target("numbers", 1, 9), target("numbers", 9, 1)) == ("Imp", "Roc")
    assert target("words", 1, 9) == target("words", 9, 1)
    assert (target("words", 9, 30), target("words", 30, 9)) == ("Imp", "Roc")
