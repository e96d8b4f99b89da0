"""A rulebook's starters fight at random, with every sentence written, within a budget of work."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from msgspec import Struct

from rulesets.engine.contract import Choice, Event, Fault, Illegal, Questions, Throw
from rulesets.engine.contract.shapes import plain
from rulesets.engine.log import Roll, Setup
from rulesets.rulebooks import Problem, RulebookSystem
from rulesets.rulebooks.problems import place
from rulesets.rulebooks.running.state import Bout

from .simulation import Experiment, Ring
from .tables import QuickTable

MOST_ROUNDS = 200
MOST_LINES = 60
MOST_WORK = 6_000  # of the rulebook's steps and dice, for a sample that is drawn in a request
WORK_OF_A_QUESTION = 10


class Heading(Struct, frozen=True, tag="heading"):
    round: int


class Picked(Struct, frozen=True, tag="picked"):
    labels: list[tuple[str, str]]  # each seat, and what it picked


Line: TypeAlias = Heading | Picked | Roll | Event


class SampleFight(Struct, frozen=True):
    seats: list[str]
    lines: list[Line]
    is_whole: bool = True  # If not, it goes on after these lines.
    skipped: int = 0  # lines before these
    fault: Problem | None = None


class OutOfWork(Exception):
    pass


class _Full(Exception):
    pass


class Rehearsal(QuickTable):
    """Plays as a real table would, with a log, of which it keeps the last lines."""

    keeps_log = True

    def __init__(self, system: RulebookSystem, setup: Setup, most_work: int) -> None:
        self.ring = Ring(system, Experiment(setup, ("random",), max_rounds=MOST_ROUNDS))
        super().__init__(self.ring.rng, self.ring.answer)
        self.lines: deque[Line] = deque(maxlen=MOST_LINES)
        self.work, self.most_work = 0, most_work
        self.written = self._round = self._counted = 0
        self.first: int | None = None  # the seat that took the first turn

    @property
    def state(self) -> Bout:
        assert isinstance(self.ring.state, Bout)
        return self.ring.state

    def fight(self, number: int) -> None:
        """Raises `Illegal` at a fault, and `OutOfWork`."""
        self.lines.clear()
        self.written = self._round = self._counted = 0
        self.first = None
        self.ring.fight(number, self)
        self._count_work()

    def as_sample(self, fault: Problem | None = None) -> SampleFight:
        is_whole, seats = bool(self.state.result or fault), self.ring.experiment.setup.sheets
        skipped = self.written - len(self.lines)
        return SampleFight(list(seats), list(self.lines), is_whole, skipped, fault)

    def write(self, line: Line) -> None:
        state = self.state
        if self.first is None:
            self.first = state.now
        if state.phase and state.round != self._round:
            self._round = state.round
            self.write(Heading(state.round))
        self.written += 1
        self.work += 1
        self.lines.append(line)

    def say(self, rule: str, sentence: str, /, **facts: Any) -> None:
        self.write(Event(rule, sentence.format_map(facts)))

    def throw(self, throws: Mapping[str, Throw], why: str) -> dict[str, list[int]]:
        thrown = super().throw(throws, why)
        for seat, dice in throws.items():
            self.write(Roll(seat, dice.sides, thrown[seat], why, low=dice.low))
        return thrown

    def ask_together(self, questions: Questions | Callable[[], Questions]) -> dict[str, Choice]:
        asked = questions() if callable(questions) else questions
        self.work += WORK_OF_A_QUESTION * len(asked)
        self._count_work()
        choices = super().ask_together(asked)
        if choices:
            self._counted = 0  # as the fight's own count is about to be
        if labels := [(seat, q.describe(choices[seat])) for seat, q in asked.items() if q.parts]:
            self.write(Picked(labels))
        return choices

    def _count_work(self) -> None:
        self.work += self.state.work - self._counted
        self._counted = self.state.work
        if self.work > self.most_work:
            raise OutOfWork


class _Opening(Rehearsal):
    """Stops once it has its lines."""

    def write(self, line: Line) -> None:
        if self.written + isinstance(line, Heading) >= MOST_LINES - 1:
            raise _Full
        super().write(line)


def usual_setup(system: RulebookSystem) -> Setup:
    sheets = {name: plain(sheet) for name, sheet in system.usual_seats().items()}
    return Setup(system.key, system.version, {}, sheets, rulebook=system.rulebook)


def problem_of(error: Illegal) -> Problem:
    path = error.path if isinstance(error, Fault) else ()
    return Problem(path, str(error).removeprefix(f"{place(path)}: "))


def sample_fight(system: RulebookSystem, seed: int = 0) -> SampleFight:
    """The start of one fight, or all of a short one. The same seed gives the same dice."""
    try:
        table = _Opening(system, usual_setup(system), MOST_WORK)
    except Illegal as error:
        return SampleFight([], [], fault=problem_of(error))
    try:
        table.fight(seed)
    except Illegal as error:
        return table.as_sample(problem_of(error))
    except (OutOfWork, _Full):
        pass
    return table.as_sample()
