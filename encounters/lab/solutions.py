"""A solved duel, as the Lab's page shows it."""

from typing import NamedTuple

from rulesets.lab.solver import sentences
from rulesets.lab.solver.solution import Solution

from .charts import SEAT_COLOURS, Bar


class Advice(NamedTuple):
    seat: str
    colour: str
    said: list[str]
    opening: list[Bar]
    ways: list[Bar]


class SolutionReport:
    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.verdict, self.method = sentences.verdict(solution), sentences.method(solution)
        self.endings, self.skill = sentences.endings(solution), sentences.skill(solution)

    @property
    def scores(self) -> list[Bar]:
        seats = zip(self.solution.value.items(), SEAT_COLOURS, strict=True)
        return [Bar(seat, value, colour) for (seat, value), colour in seats]

    @property
    def seats(self) -> list[tuple[str, list[str]]]:
        """Each seat that there is something to say of, and the sentences."""
        return [(advice.seat, advice.said) for advice in self.advice]

    @property
    def advice(self) -> list[Advice]:
        every = (self._advice(bar.label, bar.share, bar.colour) for bar in self.scores)
        return [advice for advice in every if advice.said]

    def _advice(self, seat: str, value: float, colour: str) -> Advice:
        advice = Advice(seat, colour, [], [], [])
        if mix := self.solution.opening.get(seat):
            advice.said.append(sentences.opening(seat, mix))
            advice.opening.extend(Bar(move, mix[move], colour) for move in sentences.played(mix))
        if style := (self.solution.styles or {}).get(seat):
            advice.said.extend(sentences.style(seat, value, style))
            advice.ways.append(Bar("Perfect, against random play", style.against_random, colour))
            advice.ways.append(Bar("Perfect, against perfect play", value, colour))
            advice.ways.extend(Bar(f"Always {habit.move}", habit.value) for habit in style.habits)
        return advice
