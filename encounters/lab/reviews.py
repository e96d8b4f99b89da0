"""A finished duel's review: what is asked of the Lab, and how its page tells it."""

from collections.abc import Iterator
from typing import NamedTuple

from encounters.models import Encounter
from encounters.models.lab import Run
from encounters.table.viewers import Viewer
from rulesets.engine.log import Began, Setup, Step, Undone
from rulesets.lab.review import Course, Moment, Review, Swing
from rulesets.lab.solver import shelf
from rulesets.rulebooks.numbers import counted

from .charts import Chart, chances

MOST_STEPS = 2_000
_CAUSES = {"guess": "The luck of sealed picks", "dice": "The dice", "rest": "Everything else"}
_BADGES = {
    "choice": "A choice",
    "guess": "A guess",
    "dice": "The dice",
    "rest": "Outside the rules",
}
_SLIGHT = 0.005  # rounds to no points


def is_finished_duel(encounter: Encounter) -> bool:
    return encounter.is_finished and encounter.system.is_refereed and len(encounter.cards) == 2


def is_offered(viewer: Viewer) -> bool:
    """Until a duel like it has proved too big to solve."""
    if not is_finished_duel(viewer.encounter):
        return False
    setup = _setup(viewer)
    return setup is not None and not shelf.is_too_big(viewer.encounter.system, setup)


def key_of(viewer: Viewer) -> str:
    """An undo leads to another. The colon keeps it out of the Lab's addresses, which are open."""
    return f"review:{viewer.encounter.code}:{viewer.encounter.prompt}"


def run_of(viewer: Viewer) -> Run | None:
    return Run.objects.filter(key=key_of(viewer)).defer("task").first()


def course_of(viewer: Viewer) -> Course | None:
    """None if it is too long."""
    entries = viewer.read(viewer.entries.steps()[: MOST_STEPS + 1])
    if len(entries) > MOST_STEPS:
        return None
    return Course.of(
        (entry.sequence, step)
        for entry in entries
        if isinstance(step := entry.record, Step)
        and not (entry.is_undone or isinstance(step, Undone))
    )


def _setup(viewer: Viewer) -> Setup | None:
    for entry in viewer.read(viewer.entries.steps()[:1]):
        if isinstance(began := entry.record, Began) and len(began.setup.sheets) == 2:
            return began.setup
    return None


class Told(NamedTuple):
    moment: Moment
    badge: str
    before: float
    after: float
    said: list[str]


class Total(NamedTuple):
    label: str
    points: int


class ReviewReport:
    """Told from the side of `hero`: the winner, or after a draw the first seat."""

    def __init__(self, review: Review) -> None:
        self.review = review
        self._sign = -1 if review.scores[max(review.scores)] < 0.5 else 1
        self.hero, self.rival = review.seats[:: self._sign]
        self.rounds = [(n, self._own(review.scores[n])) for n in sorted(review.scores)]
        self.start, self.end = self.rounds[0][1], self.rounds[-1][1]

    @property
    def chart(self) -> Chart:
        return chances(dict(self.rounds), [moment.round for moment in self.review.moments])

    @property
    def table(self) -> list[tuple[int, float, float]]:
        return [(number, score, 1 - score) for number, score in self.rounds]

    @property
    def totals(self) -> list[Total]:
        """Rounded so that they still lead from the start to the end."""
        totals, score = [], self.start
        for swing in self.review.totals:
            before, score = score, score + self._sign * swing.size
            label = _CAUSES.get(swing.cause) or f"{swing.seat}'s choices"
            totals.append(Total(label, round(100 * score) - round(100 * before)))
        return totals

    @property
    def verdict(self) -> str:
        gains = dict.fromkeys(["choice", "luck", "rest"], 0.0)
        for swing in self.review.totals:
            gains[swing.cause if swing.cause in gains else "luck"] += self._sign * swing.size
        choices, luck, rest = gains.values()
        if self.end != 1:
            opening = "It was a draw."
        elif self.start > 1 - _SLIGHT:
            opening = f"{self.hero} was all but sure of it from the start."
        elif rest > max(choices, luck):
            opening = f"{self.hero} won mostly by a yield, a ruling or the like."
        else:
            more, less = ("luck", "choices") if luck > choices else ("choices", "luck")
            opening = f"{self.hero} won more by {more} than by {less}."
        gave = f"{self._gave('choices', choices)}, and {self._gave('luck', luck)}"
        return f"{opening} In the chance of a win, {gave}."

    @property
    def moments(self) -> list[Told]:
        return [
            Told(
                moment,
                _BADGES[max(moment.swings, key=lambda swing: abs(swing.size)).cause],
                self._own(moment.before),
                self._own(moment.after),
                [*self._said(moment)],
            )
            for moment in self.review.moments
        ]

    def _said(self, moment: Moment) -> Iterator[str]:
        for swing in (swing for swing in moment.swings if abs(swing.size) >= _SLIGHT):
            points, gainer = _points(swing.size), self._gainer(swing)
            if swing.cause == "choice":
                yield (
                    f"{swing.seat} gave up {points} with “{moment.picks[swing.seat]}”. "
                    f"Perfect play's likeliest pick is “{swing.better}”."
                )
            elif swing.cause == "guess":
                yield f"The way that the sealed picks met gave {gainer} {points}."
            elif swing.cause == "dice":
                yield f"The dice gave {gainer} {points}."
            else:
                yield f"{gainer} gained {points} by a yield, a ruling or the like."

    def _gave(self, what: str, gain: float) -> str:
        if abs(gain) < _SLIGHT:
            return f"{what} favoured neither"
        return f"{what} gave {self.hero if gain > 0 else self.rival} {_points(gain)}"

    def _gainer(self, swing: Swing) -> str:
        return self.review.seats[swing.size < 0]

    def _own(self, score: float) -> float:
        return score if self._sign > 0 else 1 - score


def _points(size: float) -> str:
    return counted(round(100 * abs(size)), "point")
