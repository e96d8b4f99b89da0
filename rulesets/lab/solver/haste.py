"""Among moves that are equally good, a bot should play those that get on with winning.

So the game is solved again as if each step took a little from the result. A position takes its
mix from that solution wherever a best response shows that this gives nothing much away.
"""

from collections.abc import Iterator

import numpy as np

from .cycles import discounted
from .layers import Floats, Layer, Mixes
from .matrices import solve_layer
from .perfect import PerfectPlay
from .replies import sure_of

_PATIENCE = 0.99
_SLACK = 0.01  # the most that is given away from any position on, of a range from -1 to 1
_TINY = 1e-3  # a chance that a patient rival could wait for
_ROUNDS = 4


def hastened(play: PerfectPlay) -> Iterator[Mixes]:
    """For each layer in turn."""
    board = play.board
    hasty, sure = board.endings.copy(), (board.endings.copy(), -board.endings)
    for layer, perfect in zip(board.layers, play.mixes, strict=True):
        exits = _PATIENCE * (layer.leads @ hasty)
        if layer.is_cyclic:
            values, mixes = discounted(layer, exits, np.zeros(layer.size), _PATIENCE)
        else:
            values, mixes = solve_layer(layer, exits)
        hasty[layer.positions] = values
        first, second = (
            _safely(layer, side, mixes[side], perfect[side], sure[side], play.sure[side])
            for side in range(2)
        )
        yield first, second


def _safely(
    layer: Layer, side: int, hasty: Floats, perfect: Floats, sure: Floats, best: Floats
) -> Floats:
    """The mix to play. What it is sure of goes into `sure`, which has the earlier layers'."""
    exits, least = layer.leads @ sure, best[layer.positions] - _SLACK
    hasty = layer.scaled(side, np.where(hasty < _TINY, 0, hasty))
    # Each step can give away only a part of the slack, or the first would use it all up.
    once = np.minimum.reduceat(
        layer.replied(side, hasty) @ (layer.leads @ best), layer.first_move[1 - side]
    )
    is_hasty = once > best[layer.positions] - _SLACK / 4
    for tries_left in reversed(range(_ROUNDS)):
        mix = np.where(layer.for_moves(side, is_hasty & bool(tries_left)), hasty, perfect)
        worth = sure_of(layer, side, mix, exits)
        if not (is_hasty & (worth < least)).any():
            break
        is_hasty &= worth >= least
    sure[layer.positions] = worth
    return mix
