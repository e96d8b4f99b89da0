"""Sends a page only the cards that it lacks.

A card is known by a mark made from its HTML. So one that a page already holds is right whatever
has happened meanwhile: a missed update, an undo, a new order, or numbers hidden or shown.
"""

from base64 import urlsafe_b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import groupby
from typing import Self


@dataclass(frozen=True)
class Marked:
    mark: str
    html: str

    @classmethod
    def of(cls, html: str) -> Self:
        mark = urlsafe_b64encode(blake2b(html.encode(), digest_size=6).digest()).decode()
        return cls(mark, html.strip().replace(">", f' id="card-{mark}">', 1))


@dataclass
class Deck:
    """The cards of one update."""

    held: frozenset[str] = frozenset()  # by the page, before it
    dealt: list[str] = field(default_factory=list)  # and after

    def deal(self, cards: Iterable[Marked]) -> str:
        """Each run of cards that the page holds is only named, and table.js puts them there."""
        pieces: list[str] = []
        for is_held, run in groupby(cards, lambda card: card.mark in self.held):
            marks, drawings = zip(*((card.mark, card.html) for card in run), strict=True)
            pieces += [f'<li data-held="{" ".join(marks)}"></li>'] if is_held else drawings
            self.dealt += marks
        return "".join(pieces)
