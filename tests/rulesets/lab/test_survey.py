from itertools import islice

from msgspec import json

from rulesets import registry, rulebooks
from rulesets.lab.builds import pairings
from rulesets.lab.plans import Plan
from rulesets.lab.sample_fight import usual_setup
from rulesets.lab.survey import Survey, surveying
from rulesets.systems.stamina.specials import SPECIALS
from tests.builder.playtesting import FLAWED

from .fists import SETUP, SYSTEM


def surveyed(found=None, most_fights=400, most_turns=100_000, steps=None):
    found = found or Survey()
    list(islice(surveying(SYSTEM, SETUP, found, most_fights, most_turns), steps))
    return found


def test_a_stronger_build_wins_from_either_seat_and_a_bad_habit_loses():
    found = surveyed()
    shares = {(m.row, m.column): m.score.share for m in found.meetings}
    assert shares.keys() == {("Ana", "Ox"), ("Ox", "Ana")}  # Bo's sheet is Ana's.
    assert shares["Ox", "Ana"] > 0.9 > 0.1 > shares["Ana", "Ox"]
    habits = {way.move: way.score for way in found.ways if way.kind == "habit"}
    assert habits.keys() == {"Rock", "Paper", "Scissors", "Nap"}
    assert habits["Nap"].wins == 0 < habits["Rock"].wins
    assert found.fights == found.planned <= 400


def test_one_that_is_taken_up_again_finds_the_same():
    stopped = json.decode(json.encode(surveyed(steps=11)), type=Survey)
    assert not stopped.is_done
    assert surveyed(stopped) == surveyed()


def test_it_keeps_to_its_turns():
    assert surveyed(most_turns=200).fights < 200


def test_each_special_meets_each_other():
    plan = Plan.usual(registry.find("stamina"))
    met = {
        (row, column): [sheet["specials"] for sheet in duel.sheets.values()]
        for title, row, column, duel in pairings(plan.system, plan.setup)
        if title == "Specials"
    }
    assert len(met) == len(SPECIALS) * (len(SPECIALS) + 1)
    assert met["Feint", "None"] == [["feint"], []]


def test_a_fault_stops_it_with_its_reason():
    system, found = rulebooks.system_for(FLAWED, "flawed"), Survey()
    list(surveying(system, usual_setup(system), found, 400, 10_000))
    assert "divides by zero" in found.fault
