"""Solves a layer whose positions can recur, where play that never ends is a draw.

Such a game may have no best mixes, only ever better ones. So it is solved as if each step took
a little from the result, and less and less, which makes whoever is ahead press on. That leaves
the other side with tiny chances of bad moves, for which a patient rival would wait, and those go.
"""

from itertools import product

import numpy as np

from .layers import Floats, Layer, Mixes
from .matrices import solve_layer
from .replies import long_run, sure_of

_IMPATIENCE = (1e-2, 1e-4, 1e-6, 1e-8)
_NEWTON_STEPS = 15
_SAFE_STEPS = 25
_ROUNDING = 1e-11
_TINY_CHANCES = (_ROUNDING, 1e-3, 1e-2)
_SETTLED = 2e-9  # about as well as a matrix game is solved
_CLOSE = 1e-6


def solve_cycles(layer: Layer, exits: Floats) -> tuple[Floats, Mixes]:
    """`exits` is what each cell is worth through the earlier layers."""
    values, found = np.zeros(layer.size), list[Mixes]()
    for impatience in _IMPATIENCE:
        values, mixes = discounted(layer, exits, values, 1 - impatience)
        found.insert(0, mixes)
    firsts, seconds = zip(*found, strict=True)
    return values, (
        _surest(layer, 0, firsts, exits, values),
        _surest(layer, 1, seconds, -exits, -values),
    )


def discounted(
    layer: Layer, exits: Floats, values: Floats, patience: float
) -> tuple[Floats, Mixes]:
    for step in range(_NEWTON_STEPS + _SAFE_STEPS):
        once, mixes = solve_layer(layer, exits + patience * (layer.loops @ values))
        if np.abs(once - values).max() < max((1 - patience) / 1000, _SETTLED):
            break
        if step < _NEWTON_STEPS:  # Pollatschek and Avi-Itzhak's method: quick, if it settles.
            played = layer.played(mixes)
            values = long_run(patience * (played @ layer.loops), played @ exits)
        else:  # Hoffman and Karp's, which always does.
            values = sure_of(layer, 0, mixes[0], exits, patience)
    return values, mixes


def _surest(
    layer: Layer, side: int, mixes: tuple[Floats, ...], exits: Floats, values: Floats
) -> Floats:
    """Each position takes whichever mix, less its tiny chances, does best against a best reply."""
    best, surest = mixes[0], np.full(layer.size, -np.inf)
    for mix, tiny in product(mixes, _TINY_CHANCES):
        cut = np.where(values < tiny, np.minimum(tiny, 0.5 / layer.shapes[side]), _ROUNDING)
        trimmed = layer.scaled(side, np.where(mix < layer.for_moves(side, cut), 0, mix))
        sure = sure_of(layer, side, trimmed, exits)
        best = np.where(layer.for_moves(side, sure > surest + _ROUNDING), trimmed, best)
        surest = np.maximum(surest, sure)
        if (values - surest).max() < _CLOSE:
            break
    return best
