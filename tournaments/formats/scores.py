"""Points and tie-breaks: 1 for a win or a bye, and a half for a draw."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .matches import NOBODY, Field, Match, Standing


@dataclass(frozen=True)
class Meeting:
    rival: int
    points: float
    margin: int  # games won, less games lost


class Scores:
    def __init__(self, field: Field, matches: Iterable[Match]) -> None:
        self.field = field
        self.meetings: dict[int, list[Meeting]] = {seed: [] for seed in field.seeds}
        for match in matches:
            if result := match.result:
                lead = result.games[0] - result.games[1]
                for seed, margin in zip(match.sides, (lead, -lead), strict=True):
                    if seed:
                        points = 0.5 if result.is_draw else float(result.winner == seed)
                        self.meetings[seed].append(Meeting(match.rival_of(seed), points, margin))
        self.points = {seed: sum(m.points for m in met) for seed, met in self.meetings.items()}
        self.points[NOBODY] = 0

    def times_met(self, seed: int, rival: int) -> int:
        return sum(meeting.rival == rival for meeting in self.meetings[seed])

    def among_equals(self, seed: int) -> float:
        level = self.points[seed]
        return sum(m.points for m in self.meetings[seed] if self.points[m.rival] == level)

    def buchholz(self, seed: int) -> float:
        return sum(self.points[meeting.rival] for meeting in self.meetings[seed])

    def sonneborn_berger(self, seed: int) -> float:
        return sum(m.points * self.points[m.rival] for m in self.meetings[seed])

    def margin(self, seed: int) -> float:
        return sum(meeting.margin for meeting in self.meetings[seed])

    def ranked(self, *tie_breaks: Callable[[int], float]) -> list[Standing]:
        """By points, these tie-breaks and seed. Those who have gone come last."""
        seeds, gone = self.field.seeds, self.field.gone
        figures = {seed: (self.points[seed], *(by(seed) for by in tie_breaks)) for seed in seeds}
        order = sorted(seeds, key=lambda seed: (seed not in gone, figures[seed]), reverse=True)
        return [self.standing(seed, place, figures[seed]) for place, seed in enumerate(order, 1)]

    def standing(self, seed: int, place: int | None, figures: tuple[float, ...] = ()) -> Standing:
        points = [meeting.points for meeting in self.meetings[seed]]
        return Standing(seed, place, points.count(1), points.count(0.5), points.count(0), figures)
