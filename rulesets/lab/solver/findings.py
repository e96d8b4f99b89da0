"""What a designer asks of perfect play."""

from collections import Counter
from collections.abc import Generator, Sequence

import numpy as np
from numpy.typing import NDArray

from .layers import Board, Floats, Layer
from .perfect import PerfectPlay, expected
from .replies import sure_of
from .solution import LARGEST_GAP, Habit, Progress, Solution, Style

MOST_HABITS = 8  # a seat's moves that are most often on offer
_RARE = 1e-6
_PLACES = 10


def solution_of(play: PerfectPlay) -> Solution:
    board = play.board
    one, other = board.graph.seats
    gap = round(abs(float(play.sure[0][0] + play.sure[1][0])) / 2, _PLACES)
    is_exact = gap < LARGEST_GAP
    return Solution(
        "exact" if is_exact else "estimate",
        {one: _value(play.values[0]), other: _value(-play.values[0])},
        _opening(play),
        gap,
        positions=board.size,
        reason="" if is_exact else "a best response beats the best mixes that were found",
        draw=round(expected(board, play.mixes, 1 - np.abs(board.endings)), 5),
        endless=round(abs(1 - expected(board, play.mixes, np.ones(board.size))), 5),
    )


def styles_of(play: PerfectPlay) -> Generator[Progress, None, dict[str, Style]]:
    board, styles = play.board, {}
    for side, seat in enumerate(board.graph.seats):
        moves = [_moves(board, layer, side) for layer in board.layers]
        offered = Counter(move for each in moves for move in each if move)
        habits: list[Habit] = []
        for move, _ in offered.most_common(MOST_HABITS):
            tried = len(habits) / min(len(offered), MOST_HABITS)
            yield Progress("checking habits", round(50 * (side + tried)), 100)
            habits.append(Habit(move, _habit(board, side, [each == move for each in moves])))
        if habits:
            used = _used(play, side, moves)
            unused = [move for move in offered if move not in used]
            habits.sort(key=lambda habit: -habit.value)
            styles[seat] = Style(_against_random(play, side), unused, habits[0], habits)
    return styles


def _value(worth: float) -> float:
    return round(min(max((1 + float(worth)) / 2, 0), 1), _PLACES)


def _opening(play: PerfectPlay) -> dict[str, dict[str, float]]:
    graph, position = play.board.graph, 0
    passed = set()
    while not (node := graph.nodes[position]).menus:
        passed.add(position)
        (position, _), *others = graph.leads(node.first_cell)
        if others or position in passed:
            return {}
    layer, mixes = next(
        (layer, mixes)
        for layer, mixes in zip(play.board.layers, play.mixes, strict=True)
        if position in layer.positions
    )
    at = layer.positions.tolist().index(position)
    return {
        seat: {
            move: round(float(chance), _PLACES)
            for move, chance in zip(menu, mixes[side][layer.first_move[side][at] :], strict=False)
        }
        for side, (seat, menu) in enumerate(zip(graph.seats, node.menus, strict=True))
        if menu
    }


def _moves(board: Board, layer: Layer, side: int) -> NDArray[np.object_]:
    """The name of each of the side's moves in the layer, which is blank where it has no say."""
    menus = (board.graph.nodes[position].menus for position in layer.positions.tolist())
    return np.array([move for both in menus for move in (both and both[side]) or [""]], object)


def _used(play: PerfectPlay, side: int, moves: Sequence[NDArray[np.object_]]) -> set[str]:
    """Anywhere that the choice makes a difference, even if only a mistake leads there."""
    used: set[str] = set()
    for layer, mixes, names in zip(play.board.layers, play.mixes, moves, strict=True):
        cells, first = layer.leads @ play.values, layer.first_cell
        spread = np.maximum.reduceat(cells, first) - np.minimum.reduceat(cells, first)
        matters = layer.for_moves(side, (spread > _RARE) | layer.is_cyclic)
        used.update(names[mixes[side] * matters > _RARE])
    return used


def _habit(board: Board, side: int, is_habit: Sequence[NDArray[np.bool_]]) -> float:
    sure = board.endings * (-1) ** side
    for layer, habit in zip(board.layers, is_habit, strict=True):
        is_open = layer.for_moves(side, np.logical_or.reduceat(habit, layer.first_move[side]))
        mix = layer.scaled(side, np.where(is_open, habit, 1.0))
        sure[layer.positions] = sure_of(layer, side, mix, layer.leads @ sure)
    return _value(sure[0])


def _against_random(play: PerfectPlay, side: int) -> float:
    def at_random(layer: Layer) -> Floats:
        return 1 / layer.for_moves(1 - side, layer.shapes[1 - side])

    mixes = [
        (at_random(layer), second) if side else (first, at_random(layer))
        for layer, (first, second) in zip(play.board.layers, play.mixes, strict=True)
    ]
    return round(_value(expected(play.board, mixes, play.board.endings * (-1) ** side)), 5)
