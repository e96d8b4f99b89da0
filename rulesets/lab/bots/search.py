"""Monte Carlo search: try each answer many times, play a few rounds on, and see who is ahead.

The quick bot plays those rounds, and its own answer stands unless another does clearly better.
A sealed choice is a matrix game against what the rival might seal, and so it is mixed.
"""

from collections import Counter
from contextlib import suppress
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from rulesets.engine.contract import Choice, Fault, Question
from rulesets.engine.rehearsal import Rehearsal
from rulesets.engine.runner import Progress

from ..solver.answers import answers_to
from ..tables import QuickTable, pack
from . import chance
from .effort import Effort, Spent
from .expert import Bot
from .lead import leads
from .matrix import Mix, solve

EFFORT = 1500  # turns, for one move
_ROUNDS = 3  # played on
_MOST_TURNS = 60  # in those rounds
_MOST_ANSWERS = 9  # of a seat, that are tried
_DRAWS = 12  # of the quick bot's answer, to learn its mix
_FEWEST_TRIES, _MOST_TRIES = 3, 60
_DOUBT = 2.0  # standard errors, by which an answer must beat the quick bot's
_FEW_TRIES_DOUBT = 8  # more, shared among the tries, as in Student's t
_A_TIE = 1e-6
_TRUST = 0.5  # that the rival plays as the quick bot would, rather than the best reply
_HASTE = 0.97  # what a result keeps of its worth for each round that it is put off


class _Options(NamedTuple):
    choices: list[Choice]
    usual: list[float]  # how often the quick bot picks each


def search(progress: Progress, seat: str, quick: Bot, rng: Random) -> Choice:
    return _Search(progress, seat, quick, Random(rng.random())).best_mix().draw(rng)


class _Search:
    def __init__(self, progress: Progress, seat: str, quick: Bot, rng: Random) -> None:
        assert progress.prompt
        self.progress, self.seat, self.quick, self.rng = progress, seat, quick, rng
        self.system, self.state = progress.system, progress.state
        self.table, self.effort = QuickTable(rng, self._answer), Effort(EFFORT)
        self.given: dict[str, Choice] = {}

        asked = progress.prompt.questions
        self.mine = self._options(seat, asked[seat])
        # Among more than two, the others are all taken to play as the quick bot would.
        others = [other for other in asked if other != seat]
        is_duel = len(others) == 1 and len(progress.cards) == 2
        self.rival = others[0] if is_duel else ""
        self.theirs = self._options(self.rival, asked[self.rival]) if is_duel else _NOBODY

    def best_mix(self) -> Mix:
        tries: list[list[list[float]]] = []
        with suppress(Spent, Fault):  # A real fight reports the fault, if it comes to it.
            while len(tries) < _MOST_TRIES:
                # Every pair of answers meets the same luck, so that they differ by merit.
                luck, replies = self.rng.random(), self.theirs.choices
                tries.append([[self._try(a, b, luck) for b in replies] for a in self.mine.choices])
        if len(tries) < _FEWEST_TRIES:
            return Mix(*self.mine)

        rows = [self._gains(tries, row) for row in range(len(self.mine.choices))]
        usual = [
            _weighed(self.mine.usual, [*column]) for column in zip(*_means(tries), strict=True)
        ]
        payoffs = [usual, *([a + b for a, b in zip(usual, row, strict=True)] for row in rows)]
        for row in payoffs:
            expected = _weighed(self.theirs.usual, row)
            row[:] = [_TRUST * expected + (1 - _TRUST) * payoff for payoff in row]
        _, (as_usual, *shares), _ = solve(payoffs)
        both = zip(self.mine.usual, shares, strict=True)
        return Mix(self.mine.choices, [as_usual * usual + share for usual, share in both])

    def _gains(self, tries: list[list[list[float]]], row: int) -> list[float]:
        """By reply, what this answer gains on the quick bot's, less what may be only luck."""
        columns = range(len(self.theirs.choices))
        gains = [
            [each[row][at] - _weighed(self.mine.usual, [r[at] for r in each]) for each in tries]
            for at in columns
        ]
        spread = fmean(map(variance, gains))
        errors = _DOUBT + _FEW_TRIES_DOUBT / ((len(tries) - 1) * len(columns))
        doubt = errors * sqrt(spread / len(tries) / sqrt(len(columns))) + _A_TIE
        return [fmean(column) - doubt for column in gains]

    def _options(self, seat: str, question: Question) -> _Options:
        asked = self.system, self.state, seat, question, self.rng
        usual = [self.quick(*asked) for _ in range(_DRAWS)]
        others = answers_to(question, _MOST_ANSWERS + 1)
        if len(others) > _MOST_ANSWERS:
            others = [chance.choose(*asked) for _ in range(2 * _MOST_ANSWERS)]
        legal = [choice for choice in usual + others if question.allows(choice)]
        distinct = {_name(choice): choice for choice in legal}
        names, times = [*distinct][:_MOST_ANSWERS], Counter(map(_name, usual))
        total = sum(times[name] for name in names)
        return _Options([distinct[name] for name in names], [times[name] / total for name in names])

    def _try(self, mine: Choice, theirs: Choice, luck: float) -> float:
        self.given = {self.rival: theirs, self.seat: mine}
        rehearsal = Rehearsal(self.system, self.progress.fight, self.table)
        state = self.state = rehearsal.state
        first = self.progress.state.round
        for turn in range(_MOST_TURNS):
            self.effort.turn(state)
            self.rng.seed(luck + turn)  # So one more die in this turn shifts none in the next.
            self.system.turn(state, self.table if turn else rehearsal)
            if state.result or state.round >= first + _ROUNDS:
                break
        return leads(self.system, state)[self.seat] * _HASTE ** (state.round - first)

    def _answer(self, seat: str, question: Question) -> Choice:
        self.effort.question(self.state)
        if seat in self.given:
            return self.given.pop(seat)
        return (
            self.quick(self.system, self.state, seat, question, self.rng) if question.parts else {}
        )


_NOBODY = _Options([{}], [1.0])


def _name(choice: Choice) -> bytes:
    return pack(sorted(choice.items()))


def _weighed(shares: list[float], values: list[float]) -> float:
    return sum(share * value for share, value in zip(shares, values, strict=True))


def _means(tries: list[list[list[float]]]) -> list[list[float]]:
    return [[*map(fmean, zip(*rows, strict=True))] for rows in zip(*tries, strict=True)]
