"""Exact odds: a system's own `turn` is walked over every face, and equal states are merged."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush
from itertools import islice
from typing import Any, TypeAlias

from rulesets.engine.contract import Choice, Questions
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem, opening_state

from .tables import SilentTable, pack, unpacker

# Runs of a turn. The plain Parity Duel at 40 HP each, the largest promised, takes about 157,000.
BUDGET = 200_000
MOST_DICE = 64  # in one turn: more means a roll that can repeat for ever
STEPS_A_RUN = 50  # solving cycles is charged too, at about what it costs

# The winners, or None for a fight that never ends.
Ending: TypeAlias = tuple[str, ...] | None
# Where a state leads, and how likely each is: to packed states, or to endings.
Row: TypeAlias = dict[bytes | Ending, float]


class NotExact(Exception):
    """The message says why these odds can't be worked out."""


def exact_chances(system: AnySystem, setup: Setup, budget: int = BUDGET) -> dict[Ending, float]:
    """The chance of each ending. Raises `NotExact` at a decision, or once the budget is spent."""
    opening = pack(opening_state(system, setup))
    try:
        return _Walk(system, budget, ignore_round=True).solve(opening)
    except TypeError:  # The turn looked at the round, so states that differ in it aren't equal.
        return _Walk(system, budget, ignore_round=False).solve(opening)


class _AnyRound:
    """Stands in for the round counter. It can be counted up; any other use is a TypeError."""

    def __add__(self, other: int) -> "_AnyRound":
        return self

    def _refuse(self, *_: object) -> bool:
        raise TypeError

    __eq__ = __bool__ = _refuse


_ANY_ROUND: Any = _AnyRound()


class _EveryFace(SilentTable):
    """Rolls each sequence of faces in turn, counting up like an odometer."""

    def __init__(self) -> None:
        self.faces: list[int] = []
        self.sides: list[int] = []
        self.rolled = 0
        self.chance = 1.0

    def roll(self, seat: str, sides: int, why: str) -> int:
        die = self.rolled
        if die == len(self.faces):
            if die == MOST_DICE:
                raise NotExact("a turn can roll too many dice")
            self.faces.append(0)
            self.sides.append(sides)
        self.rolled += 1
        self.chance /= sides
        # Each die starts on another face, or a tie that is rolled again would come up first.
        return (self.faces[die] + die) % sides + 1

    def advance(self) -> bool:
        """Move to the next sequence, if there is one."""
        faces, sides = self.faces, self.sides
        self.rolled, self.chance = 0, 1.0
        while faces and faces[-1] == sides[-1] - 1:
            del faces[-1], sides[-1]
        if faces:
            faces[-1] += 1
        return bool(faces)

    def ask_together(self, questions: Questions | Callable[[], Questions]) -> dict[str, Choice]:
        choices: dict[str, Choice] = {}
        for seat, question in (questions() if callable(questions) else questions).items():
            choices[seat] = {}
            if question.parts:
                choices[seat], *others = islice(question.choices(), 2)
                if others or any(part.span for part in question.parts):
                    raise NotExact("the fight has decisions")
        return choices


class _Walk:
    """Gaussian elimination, deepest state first, which is one pass if there are no cycles."""

    def __init__(self, system: AnySystem, budget: float, *, ignore_round: bool) -> None:
        self.system, self.budget, self.ignore_round = system, budget, ignore_round
        self.unpack = unpacker(system.state_type)
        self.rows: dict[bytes, Row] = {}
        self.order: dict[bytes, int] = {}  # in which states were eliminated

    def solve(self, opening: bytes) -> dict[Ending, float]:
        path = [(opening, self._explore(opening))]
        while path:
            state, onward = path[-1]
            unseen = next((s for s in onward if s not in self.rows), None)
            if unseen is None:
                self._eliminate(state)
                path.pop()
            else:
                path.append((unseen, self._explore(unseen)))
        return {to: p for to, p in self.rows[opening].items() if not isinstance(to, bytes)}

    def _explore(self, packed: bytes) -> Iterator[bytes]:
        row: Row = defaultdict(float)
        table, unpack, turn = _EveryFace(), self.unpack, self.system.turn
        more = True
        while more:
            self._spend(1)
            state = unpack(packed)
            if self.ignore_round:
                state.round = _ANY_ROUND
            turn(state, table)
            if self.ignore_round:
                state.round = 1
            row[state.result.winners if state.result else pack(state)] += table.chance
            more = table.advance()
        self.rows[packed] = row
        return iter([to for to in row if isinstance(to, bytes)])

    def _eliminate(self, state: bytes) -> None:
        """Rewrite the state's row so that it leads only to endings and to states yet to go."""
        row, order = self.rows[state], self.order
        # A row leads only to states eliminated after its own, so earliest first does each once.
        gone = [(order[to], to) for to in row if isinstance(to, bytes) and to in order]
        heapify(gone)
        while gone:
            _, through = heappop(gone)
            chance = row.pop(through)
            self._spend(len(self.rows[through]) / STEPS_A_RUN)
            for to, onward in self.rows[through].items():
                if isinstance(to, bytes) and to in order and to not in row:
                    heappush(gone, (order[to], to))
                row[to] += chance * onward
        # Coming back here only delays the rest, unless there is nowhere else to go.
        row.pop(state, None)
        leaving = sum(row.values())
        self.rows[state] = {to: p / leaving for to, p in row.items()} if leaving else {None: 1.0}
        order[state] = len(order)

    def _spend(self, runs: float) -> None:
        self.budget -= runs
        if self.budget < 0:
            raise NotExact("the fight has too many states")
