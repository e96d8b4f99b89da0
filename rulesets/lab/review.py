"""A finished duel beside its solution: how the chances moved, and what moved them.

Every figure is the first seat's score under perfect play from there on, or a change in it. The
opening's score and all the changes add up to the result.
"""

from collections import deque
from collections.abc import Iterable
from typing import Any, Literal, Self, TypeAlias

from msgspec import Struct, structs

from rulesets.engine import runner
from rulesets.engine.contract import Choice, Illegal
from rulesets.engine.log import Answered, Began, Commanded, Roll, Setup, Step
from rulesets.engine.runner import TYPE_ROLLS, AnySystem, Progress, is_typed_roll
from rulesets.engine.text import captions

from .solver.answers import is_decision
from .solver.playbook import Playbook
from .solver.worth import Appraiser

MOST_MOMENTS = 3
SMALLEST_MOMENT = 0.02
MOST_LINES = 6  # of the log, for one moment
_NOISE = 0.0005  # Less is the solver's rounding, and nobody's mistake.

# A choice costs what it gives away against the rival's perfect mix. A guess is the luck of which
# sealed picks met. The rest is what no solution foresees, such as a yield or a ruling.
Cause: TypeAlias = Literal["choice", "guess", "dice", "rest"]


class Played(Struct, frozen=True, array_like=True):
    sequence: int  # of its entry in the log
    choices: dict[str, Choice] | None = None
    command: dict[str, Any] | None = None


class Course(Struct, frozen=True):
    """All that was done in a fight, as if the table had rolled every die."""

    setup: Setup
    steps: list[Played]  # The first is its beginning.
    faces: list[int]
    winners: tuple[str, ...]

    @classmethod
    def of(cls, log: Iterable[tuple[int, Step]]) -> Self:
        """From the steps of a finished log that weren't undone, each with its sequence."""
        (sequence, began), *later = steps = [*log]
        assert isinstance(began, Began)
        played = [Played(sequence)]
        for sequence, step in later:
            if isinstance(step, Answered) and not is_typed_roll(step.answers[0].choice):
                played.append(Played(sequence, {a.seat: a.choice for a in step.answers}))
            elif isinstance(step, Commanded) and step.command["command"] != TYPE_ROLLS:
                played.append(Played(sequence, command=step.command))
        rolls = [line for _, step in steps for line in step.lines if isinstance(line, Roll)]
        faces = [face - roll.low + 1 for roll in rolls for face in roll.faces]
        result = steps[-1][1].result
        assert result
        return cls(structs.replace(began.setup, typed_rolls=False), played, faces, result.winners)


class Swing(Struct, frozen=True):
    cause: Cause
    size: float
    seat: str = ""  # whose choice it was
    better: str = ""  # what perfect play would most likely have picked


class Moment(Struct):
    sequence: int
    round: int
    before: float
    after: float
    picks: dict[str, str] = {}
    swings: list[Swing] = []
    lines: list[str] = []

    @property
    def size(self) -> float:
        return max((abs(swing.size) for swing in self.swings), default=0)


class Review(Struct, frozen=True):
    seats: list[str]
    scores: dict[int, float]  # by round, at its end; 0 is the start, and a ruling can leave a gap
    totals: list[Swing]
    moments: list[Moment]  # in the order that they came


def review(system: AnySystem, course: Course, playbook: Playbook) -> Review:
    reviewer = _Reviewer(system, course, playbook)
    moments = reviewer.follow()
    totals: dict[tuple[Cause, str], float] = {("choice", seat): 0 for seat in playbook.seats}
    for swing in (swing for moment in moments for swing in moment.swings):
        totals[swing.cause, swing.seat] = totals.get((swing.cause, swing.seat), 0) + swing.size
    largest = sorted(moments, key=lambda moment: -moment.size)[:MOST_MOMENTS]
    return Review(
        playbook.seats,
        reviewer.scores,
        [Swing(cause, size, seat) for (cause, seat), size in totals.items()],
        sorted((m for m in largest if m.size >= SMALLEST_MOMENT), key=lambda m: m.sequence),
    )


class _OutOfDice(Exception):
    pass


class _Reviewer:
    """Plays the fight again. `score` is the last that was known."""

    def __init__(self, system: AnySystem, course: Course, playbook: Playbook) -> None:
        self.system, self.course, self.faces = system, course, deque(course.faces)
        self.appraiser = Appraiser(system, course.setup, playbook)
        opening = self.appraiser.value(playbook.game.opening)
        assert opening is not None
        self.score, self.scores = opening, {0: opening}
        self.position: Any = None
        self.is_clouded = False  # Something since that score couldn't be weighed.

    def follow(self) -> list[Moment]:
        moments: list[Moment] = []
        progress: Progress | None = None
        for played in self.course.steps:
            this_round = progress.state.round if progress else 0
            moments.append(moment := Moment(played.sequence, this_round, self.score, self.score))
            try:
                progress = self._play(progress, played, moment)
            except (_OutOfDice, Illegal):  # A command came while a typed roll was awaited.
                break
            self._arrive(progress, moment)
        winners, moment = self.course.winners, moments[-1]
        result = float(self.appraiser.first in winners) if len(winners) == 1 else 0.5
        self._swing(moment, Swing("rest", result - self.score))
        self.scores[max(moment.round, 1)] = result
        return moments

    def _play(self, progress: Progress | None, played: Played, moment: Moment) -> Progress:
        if not progress:
            return runner.begin(self.system, self.course.setup, self._roll)
        if played.choices is None:
            self.is_clouded = True
            command = played.command or {}
            return runner.logged_command(self.system, progress.fight, command, self._roll)
        onward = runner.answer(self.system, progress.fight, played.choices, self._roll)
        assert progress.prompt
        if is_decision(questions := progress.prompt.questions):
            choices = {seat: q.accept(played.choices[seat]) for seat, q in questions.items()}
            moment.picks = {s: q.describe(choices[s]) for s, q in questions.items() if q.parts}
            self._weigh(choices, moment)
        return onward

    def _weigh(self, choices: dict[str, Choice], moment: Moment) -> None:
        appraiser, position, before = self.appraiser, self.position, self.score
        menus = {seat: appraiser.moves(position, seat) for seat in choices} if position else {}
        made = {s: m for s, moves in menus.items() for m in moves if m.choice == choices[s]}
        if len(made) < len(choices):  # The position is unknown, or the pick is one not listed.
            self.is_clouded = True
            return
        for seat, move in made.items():
            if appraiser.to(seat, before) - move.worth > _NOISE:
                better = max(menus[seat], key=lambda each: each.share).label
                cost = appraiser.to(seat, move.worth) - before
                self._swing(moment, Swing("choice", cost, seat, better))
        self._swing(moment, Swing("guess", appraiser.value_after(position, choices) - self.score))

    def _arrive(self, progress: Progress, moment: Moment) -> None:
        self.position = self.appraiser.position_of(progress)
        moment.lines = captions(self.system, progress.lines)[-MOST_LINES:]
        if (score := self.appraiser.value(self.position)) is not None:
            self._swing(moment, Swing("rest" if self.is_clouded else "dice", score - self.score))
            self.scores[max(moment.round, 1)], self.is_clouded = score, False

    def _swing(self, moment: Moment, swing: Swing) -> None:
        moment.after = self.score = self.score + swing.size
        if abs(swing.size) > _NOISE:
            moment.swings.append(swing)

    def _roll(self, seat: str, sides: int) -> int:
        if not self.faces:
            raise _OutOfDice
        return self.faces.popleft()
