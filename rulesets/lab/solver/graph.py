"""Every position of a fight and where it leads, listed once as plain numbers."""

from array import array
from collections.abc import Hashable, Iterator
from itertools import product
from math import inf, prod
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from rulesets.engine.contract import Choice, Fault, Question
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem, Fight, opening_state
from rulesets.rulebooks import RulebookSystem
from rulesets.rulebooks.positions import Chance, Decision, Over, Positions, TooManyWays

from ..tables import pack
from .answers import MOST_CHOICES, answers_to
from .turns import HAS_DECISIONS, TOO_MANY_STATES, OutOfReach, Turns

BUDGET = 1_500_000  # runs. The default Stamina Duel takes 298,000, and Fencing 1,045,000.
MOST_POSITIONS = 600_000  # which bounds the memory
# The work ahead is judged from the positions seen so far, and the early ones are often dearer.
_MARGIN = 1.25
_LEAST_KNOWN = 0.25
_FAIR_SAMPLE = 100_000  # runs
_WORK_A_STEP = 2_000


class Game(Protocol):
    @property
    def opening(self) -> Any: ...

    @property
    def runs(self) -> float:
        """The work done so far, in about the time that a short turn takes."""

    def look(self, position: Any) -> Chance | Decision: ...

    def position_of(self, fight: Fight) -> Any:
        """Where a stored fight stands, at its open prompt."""


def game_of(
    system: AnySystem,
    setup: Setup,
    budget: float = inf,
    *,
    has_decisions: bool = True,
    any_round: Any = None,
) -> Game:
    """`any_round` stands in for the round's number if the system doesn't say whether it matters."""
    state: Any = opening_state(system, setup)
    if isinstance(system, RulebookSystem):
        return Positions(system, state)
    if (matters := system.round_matters(system.read_options(setup.options))) is not None:
        any_round = None if matters else 1
    return Turns(system, state, budget, any_round, has_decisions=has_decisions)


class Node(Struct, gc=False):
    """A position has a cell for each way that its questions can be answered, the last seat's
    answer changing fastest. One with no decision has a single cell."""

    first_cell: int
    menus: tuple[tuple[str, ...], ...] = ()  # for each seat, its moves; none if it has no say
    winners: tuple[str, ...] | None = None  # once the fight is over


class Graph:
    """Positions are known by their numbers, and the opening is 0."""

    def __init__(
        self,
        system: AnySystem,
        setup: Setup,
        budget: int,
        *,
        has_decisions: bool = True,
        any_round: Any = None,
    ) -> None:
        self.seats, self._budget, self._has_decisions = [*setup.sheets], budget, has_decisions
        self.game = game_of(system, setup, budget, has_decisions=has_decisions, any_round=any_round)
        self.nodes: dict[int, Node] = {}
        # Cell c leads to targets[starts[c]:starts[c + 1]], with those chances.
        self.starts, self.targets, self.chances = array("i", [0]), array("i"), array("d")
        self._numbers: dict[Hashable, int] = {}
        self._waiting: list[tuple[int, Any]] = []
        self._menus: dict[bytes, tuple[str, ...]] = {}
        self._number(self.game.opening)

    @property
    def found(self) -> int:
        return len(self._numbers)

    @property
    def positions(self) -> list[Any]:
        """By number."""
        return [*self._numbers]

    def leads(self, cell: int) -> Iterator[tuple[int, float]]:
        start, stop = self.starts[cell], self.starts[cell + 1]
        return zip(self.targets[start:stop], self.chances[start:stop], strict=True)

    def explore(self) -> Iterator[None]:
        """List them all, yielding now and then. Raises `OutOfReach` once that looks too dear."""
        waiting, budget, rng, pause_at = self._waiting, self._budget, Random(0), 0.0
        older = 0
        while waiting:
            # Follow one line of play while it is new, so that a vast fight shows it early.
            pick = rng.randrange(older if older < len(waiting) else 0, len(waiting))
            waiting[pick], waiting[-1] = waiting[-1], waiting[pick]
            number, position = waiting.pop()
            older = len(waiting)
            try:
                self.nodes[number] = self._node(position)
            except TooManyWays:
                raise OutOfReach("a roll has too many results") from None
            except Fault as fault:
                raise OutOfReach(f"its rules can fail ({str(fault).rstrip('.')})") from None
            runs = self.game.runs
            expected = self._expected_runs() if runs > _FAIR_SAMPLE else runs
            if runs > budget or expected > budget * _MARGIN or self.found > MOST_POSITIONS:
                raise OutOfReach(TOO_MANY_STATES)
            if runs >= pause_at:
                pause_at = runs + _WORK_A_STEP
                yield

    def _expected_runs(self) -> float:
        """The fewer steps lead to a known position, the more there are yet to find."""
        known_share = max(1 - self.found / len(self.targets), _LEAST_KNOWN)
        return self.game.runs / len(self.nodes) * self.found / known_share

    def _number(self, position: Hashable) -> int:
        number = self._numbers.get(position)
        if number is None:
            number = self._numbers[position] = len(self._numbers)
            self._waiting.append((number, position))
        return number

    def _node(self, position: Any) -> Node:
        node = Node(len(self.starts) - 1)
        if isinstance(position, Over):
            node.winners = position.winners
            self._add_cell({position: 1.0})
        elif isinstance(seen := self.game.look(position), Chance):
            self._add_cell(seen.outcomes)
        else:
            choices = {s: answers_to(seen.questions[s]) for s in self.seats if s in seen.questions}
            if prod(map(len, choices.values())) > 1:
                if not self._has_decisions:
                    raise OutOfReach(HAS_DECISIONS)
                node.menus = tuple(
                    self._menu(seen.questions[seat], choices[seat]) if seat in choices else ()
                    for seat in self.seats
                )
            for answers in product(*choices.values()):
                self._add_cell({seen.after(dict(zip(choices, answers, strict=True))): 1.0})
        return node

    def _add_cell(self, outcomes: dict[Any, float]) -> None:
        self.targets.extend(map(self._number, outcomes))
        self.chances.extend(outcomes.values())
        self.starts.append(len(self.targets))

    def _menu(self, question: Question, choices: list[Choice]) -> tuple[str, ...]:
        if len(choices) == 1:
            return ()
        if len(choices) > MOST_CHOICES:
            raise OutOfReach("a question has too many answers")
        key = pack((question.topic, choices))
        if key not in self._menus:
            self._menus[key] = tuple(map(question.describe, choices))
        return self._menus[key]
