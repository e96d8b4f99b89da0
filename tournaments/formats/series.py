"""A match of several games. A drawn game uses one of them up, and counts for neither side."""

from collections.abc import Sequence

from .matches import Result


def tally(sides: tuple[int, int], winners: Sequence[int]) -> tuple[int, int]:
    return winners.count(sides[0]), winners.count(sides[1])


def decide(
    sides: tuple[int, int], winners: Sequence[int], best_of: int, *, may_draw: bool
) -> Result | None:
    """It is over once the side behind can't catch up. `winners` has `NOBODY` for a draw."""
    games, left = tally(sides, winners), max(best_of - len(winners), 0)
    if abs(games[0] - games[1]) > left:
        return Result(sides[games[1] > games[0]], games=games)
    return Result(is_draw=True, games=games) if may_draw and not left else None
