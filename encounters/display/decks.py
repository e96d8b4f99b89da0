"""Sends a page only the cards that it lacks.

A card is known by a mark made from its HTML. So one that a page already holds is right whatever
has happened meanwhile: a missed update, an undo, a new order, or numbers hidden or shown.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from hashlib import blake2b
from itertools import groupby
from typing import Self


@dataclass(frozen=True)
class Marked:
    mark: str
    html: str

    @classmethod
    def of(cls, html: str) -> Self:
        mark = blake2b(html.encode(), digest_size=5).hexdigest()
        return cls(mark, html.strip().replace(">", f' id="card-{mark}">', 1))


class Deck:
    """The cards of one update."""

    def __init__(self, held: Sequence[str] = ()) -> None:
        self._places = {mark: place for place, mark in enumerate(held)}  # on the page, before it
        self.dealt: list[str] = []  # and after

    def deal(self, cards: Iterable[Marked]) -> str:
        """Each run of cards that the page holds is only named, and table.js puts them there."""
        pieces: list[str] = []
        for shift, run in groupby(enumerate(cards), lambda numbered: self._shift(*numbered)):
            marks, drawings = zip(*((card.mark, card.html) for _, card in run), strict=True)
            pieces += drawings if shift is None else [f'<li data-held="{name_of(marks)}"></li>']
            self.dealt += marks
        return "".join(pieces)

    def _shift(self, place: int, card: Marked) -> int | None:
        """The same for cards that the page holds side by side, and None for one that it lacks."""
        return self._places[card.mark] - place if card.mark in self._places else None


def name_of(run: Sequence[str]) -> str:
    """Its first mark, its length, and a checksum by which a page knows that it has the rest."""
    checksum = reduce(lambda total, mark: (total * 31 + int(mark, 16)) % 2**32, run, 0)
    return f"{run[0]} {len(run)} {checksum:x}"
