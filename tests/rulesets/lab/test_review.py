from random import Random

import pytest

from rulesets import registry
from rulesets.engine import runner
from rulesets.engine.log import Setup
from rulesets.lab.bots import chance
from rulesets.lab.review import Course, Played, review
from rulesets.lab.solver import shelf

from .fists import SETUP, SYSTEM


def reviewed(throws, faces, winners):
    steps = [Played(1)]
    for sequence, (ana, bo) in enumerate(throws, 2):
        steps.append(Played(sequence, {"Ana": {"move": ana}, "Bo": {"move": bo}}))
    return review(SYSTEM, Course(SETUP, steps, faces, winners), shelf.work_out(SYSTEM, SETUP))


def swings(listed):
    return {(swing.cause, swing.seat): round(swing.size, 5) for swing in listed if swing.size}


def test_luck_is_told_apart_from_choices():
    found = reviewed([("rock", "rock"), ("nap", "rock"), ("paper", "rock")], [1, 4], ("Ana",))
    assert found.scores == pytest.approx({0: 0.5, 1: 0.5, 2: 0.5, 3: 1})
    escape, win = found.moments
    assert (escape.round, escape.sequence, win.round) == (2, 3, 3)
    assert swings(escape.swings) == {("choice", "Ana"): -3 / 8, ("dice", ""): 3 / 8}
    assert swings(win.swings) == {("guess", ""): 3 / 8, ("dice", ""): 1 / 8}


def test_the_second_seats_mistake_is_the_firsts_gain():
    found = reviewed([("rock", "nap")], [2], ("Ana",))
    assert swings(found.moments[0].swings) == {("choice", "Bo"): 3 / 8, ("dice", ""): 1 / 8}
    assert found.moments[0].swings[0].better != "Nap"


def test_only_the_three_largest_moments_are_kept():
    assert len(reviewed([("rock", "scissors")] * 5, [1, 1, 1, 1, 3], ("Ana",)).moments) == 3


SMALL = {
    "saves": (
        "stamina",
        {"round_limit": 1},
        {"hp": 3, "talent": 1, "specials": ["feint", "parry"]},
    ),
    "no choices": ("parity", {}, {"hp": 6}),
    "rulebook": ("shotgun", {"rounds": 5}, {}),
}


@pytest.mark.parametrize(("key", "options", "sheet"), SMALL.values(), ids=SMALL)
def test_every_change_in_a_random_fight_has_a_cause(key, options, sheet):
    system = registry.find(key)
    setup = Setup(key, system.version, options, {"Ana": sheet, "Bo": sheet})
    setup = registry.setup_under(system, setup)
    playbook = shelf.work_out(system, setup)
    for seed in range(25):
        course = random_course(system, setup, Random(seed))
        found = review(system, course, playbook)
        result = {("Ana",): 1, ("Bo",): 0, (): 0.5}[course.winners]
        totals = swings(found.totals)
        assert found.scores[0] + sum(totals.values()) == pytest.approx(result, abs=0.005)
        assert ("rest", "") not in totals
        assert totals.get(("choice", "Ana"), 0) <= 0 <= totals.get(("choice", "Bo"), 0)


def random_course(system, setup, rng):
    steps, faces = [Played(0)], []

    def dice(seat, sides):
        faces.append(rng.randint(1, sides))
        return faces[-1]

    now = runner.begin(system, setup, dice)
    while now.prompt:
        asked = now.prompt.questions.items()
        choices = {seat: chance.choose(system, now.state, seat, q, rng) for seat, q in asked}
        steps.append(Played(len(steps), choices))
        now = runner.answer(system, now.fight, choices, dice)
    return Course(setup, steps, faces, now.result.winners)
