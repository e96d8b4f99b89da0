"""A solved duel in a form that can be kept: each position's value, and how to play there.

Reading one needs no NumPy.
"""

import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any

from msgspec import Struct, msgpack

from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem, Fight
from rulesets.rulebooks.positions import Over

from .graph import game_of


class _Pages(Struct, array_like=True):
    """Arrays, with an entry for each position in the order of their marks."""

    marks: bytes
    values: bytes
    starts: bytes  # two for each position: where each seat's mix begins among `chances`
    chances: bytes  # floats, since a patient rival can feed on the rounding of a tiny chance


def mark_of(position: Any) -> int:
    """A hash that is the same in every process, and takes far less room than the position."""
    return int.from_bytes(blake2b(repr(position).encode(), digest_size=8).digest())


def written(entries: Iterable[tuple[int, float, Sequence[Sequence[float]]]]) -> bytes:
    """Each entry has a position's mark, the first seat's value, and both seats' mixes."""
    marks, values, starts, chances = array("Q"), array("f"), array("I", [0]), array("f")
    for mark, value, mixes in sorted(entries):
        marks.append(mark)
        values.append(value)
        for mix in mixes:
            chances.extend(mix if len(mix) > 1 else ())
            starts.append(len(chances))
    pages = _Pages(marks.tobytes(), values.tobytes(), starts.tobytes(), chances.tobytes())
    return zlib.compress(msgpack.encode(pages))


class Playbook:
    """`game` has the `opening` position, and can `look` at where any position leads."""

    def __init__(self, system: AnySystem, setup: Setup, data: bytes) -> None:
        self.seats, self.game = [*setup.sheets], game_of(system, setup)
        pages = msgpack.decode(zlib.decompress(data), type=_Pages)
        self._marks, self._values = array("Q", pages.marks), array("f", pages.values)
        self._starts, self._chances = array("I", pages.starts), array("f", pages.chances)

    def position_of(self, fight: Fight) -> Any:
        """Where a stored fight stands, at its open prompt."""
        return self.game.position_of(fight)

    def value(self, position: Any, seat: str) -> float | None:
        """The seat's chance of a win plus half that of a draw, under perfect play.

        None for a position that play alone doesn't reach, as after a referee's ruling.
        """
        if isinstance(position, Over):
            return float(seat in position.winners) if len(position.winners) == 1 else 0.5
        if (at := self._find(position)) is None:
            return None
        return self._values[at] if seat == self.seats[0] else 1 - self._values[at]

    def mix(self, position: Any, seat: str) -> list[float]:
        """The chance of each of `answers_to` the seat's question. Empty if there is no choice."""
        if (at := self._find(position)) is None:
            return []
        at = 2 * at + self.seats.index(seat)
        shares = self._chances[self._starts[at] : self._starts[at + 1]]
        total = sum(shares)
        return [share / total for share in shares]

    def _find(self, position: Any) -> int | None:
        mark = mark_of(position)
        at = bisect_left(self._marks, mark)
        return at if at < len(self._marks) and self._marks[at] == mark else None
