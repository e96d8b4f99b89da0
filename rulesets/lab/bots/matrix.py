"""Solves a game in which both sides pick at once, and one's gain is the other's loss."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from rulesets.engine.contract import Choice

TINY = 1e-9


class Mix:
    """Choices to draw from, each as often as its share."""

    __slots__ = ("choices", "edges")

    def __init__(self, choices: Sequence[Choice], shares: Sequence[float]) -> None:
        self.choices = [c for c, share in zip(choices, shares, strict=True) if share > TINY]
        self.edges = list(accumulate(share for share in shares if share > TINY))[:-1]

    def draw(self, rng: Random) -> Choice:
        return self.choices[bisect(self.edges, rng.random())].copy()


def solve(payoffs: Sequence[Sequence[float]]) -> tuple[float, list[float], list[float]]:
    """The game's value to the side that picks a row, and each side's best mix of picks.

    This is the simplex method on the column side's linear program, with Bland's rule.
    """
    height, width = len(payoffs), len(payoffs[0])
    floors, ceilings = list(map(min, payoffs)), list(map(max, zip(*payoffs, strict=True)))
    if (value := max(floors)) == min(ceilings):  # Neither gains by mixing, as in most games.
        rows, columns = [0.0] * height, [0.0] * width
        rows[floors.index(value)] = columns[ceilings.index(value)] = 1.0
        return value, rows, columns

    # Scaled to lie from 1 to 2: the program needs them above zero, and small gaps must count.
    low = min(floors)
    scale = max(ceilings) - low or 1.0
    tableau = [[1 + (payoff - low) / scale for payoff in row] + [1.0] for row in payoffs]
    tableau.append([-1.0] * width + [0.0])
    # Column picks are numbered from 0, and row picks after them.
    top, side = list(range(width)), list(range(width, width + height))
    while gainful := [j for j in range(width) if tableau[-1][j] < -TINY]:
        j = min(gainful, key=top.__getitem__)
        limits = (
            (row[-1] / row[j], side[i], i) for i, row in enumerate(tableau[:-1]) if row[j] > TINY
        )
        *_, i = min(limits)
        _pivot(tableau, i, j)
        top[j], side[i] = side[i], top[j]

    total = tableau[-1][-1]
    rows, columns = [0.0] * height, [0.0] * width
    for j, pick in enumerate(top):
        if pick >= width:
            rows[pick - width] = max(tableau[-1][j], 0) / total
    for i, pick in enumerate(side):
        if pick < width:
            columns[pick] = max(tableau[i][-1], 0) / total
    return (1 / total - 1) * scale + low, rows, columns


def _pivot(tableau: list[list[float]], i: int, j: int) -> None:
    pivot, tableau[i][j] = tableau[i][j], 1.0
    lead = tableau[i] = [entry / pivot for entry in tableau[i]]
    for k, row in enumerate(tableau):
        if k != i and (factor := row[j]):
            row[j] = 0.0
            tableau[k] = [entry - factor * led for entry, led in zip(row, lead, strict=True)]
