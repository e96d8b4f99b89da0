"""What a table's page lacks, drawn for one viewer. Fetched or pushed, every update is made here."""

import re
from dataclasses import dataclass
from typing import Any, Self

from django.http import HttpRequest
from django.template.loader import render_to_string

from encounters.display.decks import Deck
from encounters.display.panel import Panel
from encounters.table import joins
from encounters.table.viewers import FEED_LENGTH, Viewer


@dataclass(frozen=True)
class Seen:
    """What a page holds."""

    revision: int = -1
    length: int = 0  # of the log
    cards: tuple[str, ...] = ()  # by their marks; see `Deck`

    @classmethod
    def by(cls, request: HttpRequest) -> Self:
        seen = re.fullmatch(r"([0-9]{1,9}) ([0-9]{1,9})", request.headers.get("Tabletop-Seen", ""))
        cards = tuple(request.headers.get("Tabletop-Cards", "").split())
        return cls(int(seen[1]), int(seen[2]), cards) if seen else cls()


def context(viewer: Viewer, after: int = 0) -> dict[str, Any]:
    feed = joins.feed(viewer, after)
    return {
        "viewer": viewer,
        "encounter": viewer.encounter,
        "panel": Panel(viewer),
        "feed": feed,
        "feed_is_whole": after == 0 or len(feed) == FEED_LENGTH,
    }


def draw(request: HttpRequest, viewer: Viewer, seen: Seen) -> tuple[str, Seen]:
    """The update, and what the page holds once it has it."""
    encounter, deck = viewer.encounter, Deck(held=seen.cards)
    after = seen.length if encounter.rewritten <= seen.revision < encounter.revision else 0
    # Masking a CSRF token is slow, and a page whose script sends its own has no use for another.
    given = context(viewer, after) | {
        "deck": deck,
        "brings_token": "X-CSRFToken" in request.headers,
    }
    html = render_to_string("encounters/table/update.jinja", given, request, using="jinja2")
    return html, Seen(encounter.revision, encounter.length, tuple(deck.dealt))
