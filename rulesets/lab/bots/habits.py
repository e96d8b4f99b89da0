"""The expert of any rulebook. It leans to the picks that paid in a few practice fights.

It practises once for each line-up, from the opening and on dice of its own.
"""

from bisect import bisect
from collections import defaultdict
from contextlib import suppress
from itertools import accumulate
from math import exp, sqrt
from random import Random
from threading import Lock
from typing import Any, TypeAlias

from cachetools import LRUCache, cached

from rulesets.engine.contract import Choice, Fault, Part, Pick, Question
from rulesets.engine.runner import AnySystem
from rulesets.rulebooks import RulebookSystem
from rulesets.rulebooks.running.state import Bout

from ..tables import QuickTable, pack, unpacker
from . import chance
from .effort import Effort, Spent
from .lead import leads

_LESSONS = 4
_EFFORT = 500  # for each lesson
_LONGEST_FIGHT = 150  # turns
_FADING = 0.7  # how much of a gain is credited to the picks of the round before
_STEP = 0.45  # of liking, for each standard error by which a pick did better
_MOST_ERRORS = 3
_MOST_MENUS = 2_000

_Key: TypeAlias = tuple[str, str, Any]  # a seat, a part and a pick
_Menu: TypeAlias = tuple[Part, list[Pick], list[float]]  # what can be picked, and how often
_unpack = unpacker(Bout)


class _Habits:
    def __init__(self) -> None:
        self.liking: dict[_Key, float] = {}
        self.menus: dict[tuple[str, int], _Menu] = {}

    def fill(self, choice: Choice, seat: str, parts: tuple[Part, ...], rng: Random) -> Choice:
        for part in parts:
            if part.span:
                choice[part.key] = rng.randint(*part.span)
                continue
            _, picks, edges = self.menus.get((seat, id(part))) or self.menu(seat, part)
            pick = picks[bisect(edges, rng.random() * edges[-1])]
            choice[part.key] = pick.value
            if pick.parts:
                self.fill(choice, seat, pick.parts, rng)
        return choice

    def menu(self, seat: str, part: Part) -> _Menu:
        """It holds on to the part, so that no other can come to have its id."""
        if len(self.menus) > _MOST_MENUS:
            self.menus.clear()
        picks = chance.open_picks(part)
        weights = (exp(self.liking.get((seat, part.key, pick.value), 0)) for pick in picks)
        menu = self.menus[seat, id(part)] = part, picks, list(accumulate(weights))
        return menu

    def surprises(self, seat: str, parts: tuple[Part, ...], choice: Choice) -> dict[_Key, float]:
        """For each pick on offer, whether it was taken, less the chance that it would be."""
        found = {}
        for part in (part for part in parts if not part.span):
            _, picks, edges = self.menus.get((seat, id(part))) or self.menu(seat, part)
            for pick, low, high in zip(picks, [0, *edges], edges, strict=False):
                is_taken = choice[part.key] == pick.value
                found[seat, part.key, pick.value] = is_taken - (high - low) / edges[-1]
                if is_taken and pick.parts:
                    found |= self.surprises(seat, pick.parts, choice)
        return found


class _Lesson:
    """One step of the policy gradient, taken as far as the evidence for it goes."""

    def __init__(self, system: RulebookSystem, habits: _Habits, rng: Random) -> None:
        self.system, self.habits, self.rng, self.effort = system, habits, rng, Effort(_EFFORT)
        self.evidence: dict[_Key, list[float]] = defaultdict(list)
        self.recent: dict[_Key, float] = defaultdict(float)

    def learn(self, opening: bytes) -> None:
        with suppress(Spent, Fault):  # A real fight reports the fault.
            while True:
                self._fight(_unpack(opening))
        liking = self.habits.liking
        for key, gains in self.evidence.items():
            errors = sum(gains) / (sqrt(sum(gain * gain for gain in gains)) or 1)
            liking[key] = liking.get(key, 0) + _STEP * max(-_MOST_ERRORS, min(errors, _MOST_ERRORS))
        self.habits.menus.clear()

    def _fight(self, state: Bout) -> None:
        self.state, table = state, QuickTable(self.rng, self._answer)
        before, this_round = leads(self.system, state), state.round
        self.recent.clear()
        # Against each other alone, two learners can settle on never taking a risk.
        learner = self.rng.choice([None, *(seat.team for seat in state.seats)])
        self.careless = {seat.name for seat in state.seats if learner not in (None, seat.team)}
        for _ in range(_LONGEST_FIGHT):
            self.effort.turn(state)
            self.system.turn(state, table)
            if state.round == this_round and not state.result:
                continue
            after = leads(self.system, state)
            for key, surprise in self.recent.items():
                self.evidence[key].append(surprise * (after[key[0]] - before[key[0]]))
                self.recent[key] *= _FADING
            if state.result:
                return
            before, this_round = after, state.round

    def _answer(self, seat: str, question: Question) -> Choice:
        self.effort.question(self.state)
        if seat in self.careless:
            return chance.choose(self.system, self.state, seat, question, self.rng)
        choice = self.habits.fill({}, seat, question.parts, self.rng)
        for key, surprise in self.habits.surprises(seat, question.parts, choice).items():
            self.recent[key] += surprise
        return choice


def _line_up(system: RulebookSystem, state: Bout) -> tuple[str, bytes]:
    return system.digest, pack((state.options, [(s.name, s.sheet, s.team) for s in state.seats]))


_known: LRUCache[tuple[str, bytes], _Habits] = LRUCache(64)


@cached(_known, key=_line_up, lock=Lock())
def practise(system: RulebookSystem, state: Bout) -> _Habits:
    habits, rng = _Habits(), Random(0)
    with suppress(Fault):
        opening = pack(system.afresh(state))
        for _ in range(_LESSONS):
            _Lesson(system, habits, rng).learn(opening)
    return habits


def needs_practice(system: AnySystem, state: Any) -> bool:
    return isinstance(system, RulebookSystem) and _line_up(system, state) not in _known


def choose(system: AnySystem, state: Bout, seat: str, question: Question, rng: Random) -> Choice:
    assert isinstance(system, RulebookSystem)
    return practise(system, state).fill({}, seat, question.parts, rng)
