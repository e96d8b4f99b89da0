from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from rulesets.engine import runner
from rulesets.engine.contract import Part, Pick, Question
from rulesets.lab.bots import BOTS, choose
from rulesets.lab.bots.matrix import solve
from rulesets.registry import SYSTEMS
from tests.rulesets.conformance.playing import seeded_dice
from tests.rulesets.strategies import setups

from .matchups import toy


def draws(bot, question, times=600):
    system, rng = toy(None)[0], Random(1)
    return [choose(bot, system, None, "Ana", question, rng) for _ in range(times)]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@settings(max_examples=6)
@given(data=st.data(), seed=st.integers(0, 999))
def test_bots_give_whole_legal_choices_and_change_nothing(system, data, seed):
    rng, dice = Random(seed), seeded_dice(seed)
    progress = runner.begin(system, data.draw(setups(system)), dice)
    for _ in range(20):
        if not progress.prompt:
            break
        before, choices = json.encode(progress.state), {}
        for seat, question in progress.prompt.questions.items():
            for bot in rng.sample(BOTS, len(BOTS)):
                choices[seat] = choose(bot, system, progress.state, seat, question, rng)
                assert question.accept(choices[seat]) == choices[seat]
        assert json.encode(progress.state) == before
        progress = runner.answer(system, progress.fight, choices, dice)


@pytest.mark.parametrize("bot", ["random", "expert"])
def test_an_unknown_system_is_played_evenly_among_what_is_legal(bot):
    nobody = Part("whom", "Whom", (Pick("Bo", "Bo", blocked="down"),))
    reach = Part("reach", "Reach", (), span=(3, 5))
    picks = (
        Pick("rest", "Rest"),
        Pick("flee", "Flee", blocked="cornered"),
        Pick("help", "Help", parts=(nobody,)),
        Pick("leap", "Leap", parts=(reach,)),
    )
    drawn = draws(bot, Question("move", "?", (Part("move", "Move", picks),)))
    moves = Counter(choice["move"] for choice in drawn)
    assert moves == pytest.approx({"rest": 300, "leap": 300}, abs=40)
    assert {choice.get("reach") for choice in drawn} == {None, 3, 4, 5}


def test_a_huge_question_is_answered_without_listing_its_choices():
    digits = tuple(Pick(n, str(n)) for n in range(10))
    question = Question("code", "?", tuple(Part(str(n), "Digit", digits) for n in range(40)))
    assert question.allows(*draws("random", question, times=1))


@pytest.mark.parametrize("bot", BOTS)
def test_a_typed_roll_is_left_to_the_table(bot):
    face = Part("face", "Your roll", (Pick(None, "Roll for me"),), default=None, span=(0, 1000))
    question = Question(runner.TYPED_ROLL, "Roll.", (face,))
    assert choose(bot, SYSTEMS["hunt"], None, "Ana", question, Random(0)) == {"face": None}


@given(st.data(), st.integers(1, 7), st.integers(1, 7))
def test_neither_side_can_do_better_than_a_solved_game(data, height, width):
    row = st.lists(st.integers(-3, 3), min_size=width, max_size=width)
    payoffs = data.draw(st.lists(row, min_size=height, max_size=height))
    value, rows, columns = solve(payoffs)

    def against(shares, lines):
        return [sum(s * p for s, p in zip(shares, line, strict=True)) for line in lines]

    assert (sum(rows), sum(columns)) == pytest.approx((1, 1))
    assert min(against(rows, zip(*payoffs, strict=True))) == pytest.approx(value, abs=1e-6)
    assert max(against(columns, payoffs)) == pytest.approx(value, abs=1e-6)
