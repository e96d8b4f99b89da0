"""Writing a playbook, and checking one against a best response."""

from collections.abc import Generator, Iterator

import numpy as np

from .graph import Graph
from .haste import hastened
from .layers import Board
from .perfect import PerfectPlay
from .playbook import Playbook, mark_of, written
from .progress import Progress
from .replies import sure_of


def write(graph: Graph) -> Generator[Progress, None, bytes]:
    play = PerfectPlay(Board(graph))
    for _ in play.work():
        yield Progress("solving", play.solved, graph.found)
    return (yield from write_down(play))


def write_down(play: PerfectPlay) -> Generator[Progress, None, bytes]:
    graph = play.board.graph
    positions = graph.positions
    entries: list[tuple[int, float, list[list[float]]]] = []
    for layer, mixes in zip(play.board.layers, hastened(play), strict=True):
        cut = [np.split(mixes[side], layer.first_move[side][1:]) for side in range(2)]
        for number, *both in zip(layer.positions.tolist(), *cut, strict=True):
            value = (1 + float(play.values[number])) / 2
            entries.append((mark_of(positions[number]), value, [mix.tolist() for mix in both]))
        yield Progress("writing down", len(entries), graph.found)
    return written(entries)


def best_responses(graph: Graph, playbook: Playbook) -> Iterator[tuple[str, float]]:
    """What each seat scores with the best response, when the other plays from the playbook."""
    board, positions = Board(graph), graph.positions
    for side, seat in reversed([*enumerate(graph.seats)]):
        sure = board.endings * (-1) ** side
        for layer in board.layers:
            mixes = (playbook.mix(positions[number], seat) for number in layer.positions.tolist())
            mix = np.array([chance for each in mixes for chance in each or [1.0]])
            sure[layer.positions] = sure_of(layer, side, mix, layer.leads @ sure)
        yield graph.seats[1 - side], round((1 - float(sure[0])) / 2, 6)
