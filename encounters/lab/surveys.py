"""A survey between bots, as sentences, grids and bars. All of it is an estimate."""

from collections import defaultdict
from functools import cached_property
from math import hypot, sqrt
from typing import NamedTuple

from rulesets.lab.survey import MOST_ROUNDS, Meeting, Score, Survey, Way

from .charts import Bar

_STALLING = 0.02


class Figure(NamedTuple):
    """A score, and the fights behind it."""

    share: float
    fights: int

    @classmethod
    def of(cls, *scores: Score) -> "Figure":
        fights = sum(score.fights for score in scores)
        return cls(sum(score.share * score.fights for score in scores) / (fights or 1), fights)

    @property
    def margin(self) -> float:
        """At 95%, by Agresti and Coull's rule, which stays honest near 0 and 1."""
        share = (self.share * self.fights + 2) / (self.fights + 4)
        return 1.96 * sqrt(share * (1 - share) / (self.fights + 4))

    @property
    def lean(self) -> str:
        if abs(self.share - 0.5) <= self.margin:
            return ""
        return "ahead" if self.share > 0.5 else "behind"

    def is_above(self, other: "Figure") -> bool:
        return self.share - other.share > hypot(self.margin, other.margin)


class Row(NamedTuple):
    build: str
    overall: Figure
    cells: list[Figure]


class Grid:
    """A cell joins a pair's fights in both orders, so going first is no part of it."""

    def __init__(self, title: str, meetings: list[Meeting]) -> None:
        builds = dict.fromkeys(meeting.row for meeting in meetings)
        scores: dict[tuple[str, str], list[Score]] = defaultdict(list)
        for meeting in meetings:
            score = meeting.score
            scores[meeting.row, meeting.column].append(score)
            scores[meeting.column, meeting.row].append(
                Score(score.fights, score.losses, score.wins)
            )
        rivals = dict.fromkeys(meeting.column for meeting in meetings)
        overall = {b: Figure.of(*(s for r in rivals for s in scores[b, r])) for b in builds}
        ranked = sorted(builds, key=lambda build: -overall[build].share)
        self.title, self.is_square = title, builds.keys() == rivals.keys()
        self.columns = ranked if self.is_square else [*rivals]
        self.rows = [
            Row(build, overall[build], [Figure.of(*scores[build, each]) for each in self.columns])
            for build in ranked
        ]

    @property
    def margin(self) -> float:
        return max((c.margin for row in self.rows for c in row.cells if c.fights), default=0.5)

    @property
    def verdict(self) -> str:
        tried = [row for row in self.rows if row.overall.fights]
        if len(tried) < 2 or not (best := tried[0]).overall.is_above((worst := tried[-1]).overall):
            return "These fights can't tell the best of them from the worst."
        said = (
            f"{best.build} does best, with about {best.overall.share:.0%} overall, and "
            f"{worst.build} worst, with about {worst.overall.share:.0%}."
        )
        if len(self.columns) > 2 and all(c.lean == "ahead" for c in best.cells if c.fights):
            said += f" {best.build} beats every one that it met."
        return said


class Habits:
    """Of one seat."""

    def __init__(self, seat: str, ways: list[Way]) -> None:
        self.seat = seat
        self._bots = {way.kind: Figure.of(way.score) for way in ways if way.kind != "habit"}
        habits = [(way.move, Figure.of(way.score)) for way in ways if way.kind == "habit"]
        self._habits = sorted(habits, key=lambda each: -each[1].share)

    @property
    def bars(self) -> list[Bar]:
        named = [("The expert bot", self._bots["expert"]), ("At random", self._bots["random"])]
        named += [(f"Always {move}", figure) for move, figure in self._habits]
        return [
            Bar(label, figure.share, "slate" if n else "crimson", figure.margin)
            for n, (label, figure) in enumerate(named)
        ]

    @property
    def said(self) -> list[str]:
        expert, random, (move, best) = self._bots["expert"], self._bots["random"], self._habits[0]
        if best.is_above(expert):
            verdict = "A habit beats the bot's thinking"
        elif expert.is_above(best):
            verdict = "No habit tried is as good as the bot's thinking"
        else:
            verdict = "These fights can't tell a habit from the bot's thinking"
        skill = (
            "Skill matters"
            if expert.is_above(random)
            else "These fights show no clear gain from skill"
        )
        return [
            f"{verdict}: the best is to pick “{move}” whenever it is allowed, which scores about "
            f"{best.share:.0%} to the bot's own {expert.share:.0%}.",
            f"{skill}: random play scores about {random.share:.0%}.",
        ]


class SurveyReport:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey

    @cached_property
    def grids(self) -> list[Grid]:
        grids = defaultdict(list)
        for meeting in self.survey.meetings:
            grids[meeting.grid].append(meeting)
        played = (each for each in grids.items() if any(m.score.fights for m in each[1]))
        return [Grid(title, meetings) for title, meetings in played]

    @cached_property
    def habits(self) -> list[Habits]:
        seats = defaultdict(list)
        for way in self.survey.ways:
            if way.score.fights:
                seats[way.seat].append(way)
        return [Habits(s, ways) for s, ways in seats.items() if ways[-1].kind == "habit"]

    @property
    def stalling(self) -> str:
        scores = [way.score for way in self.survey.ways if way.kind == "expert"]
        share = sum(s.unfinished for s in scores) / (sum(s.fights for s in scores) or 1)
        if share < _STALLING:
            return ""
        return f"Between experts, about {share:.0%} of fights last over {MOST_ROUNDS} rounds."
