"""The log, a page at a time or a step at a time. Neither costs more in a longer fight.

For printing, `?page=all` has every entry.
"""

import re
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from encounters.display.charts import hp_chart
from encounters.display.story import narration
from encounters.exports.reading import each_entry
from encounters.exports.rounds import by_round
from encounters.lab import reviews
from encounters.models import Entry, Seat
from encounters.models.posts import Voice
from encounters.table.joins import REACH, joined
from encounters.table.viewers import Shown, Viewer
from encounters.throttle import client_address, throttle
from rulesets.engine.contract import Card
from rulesets.engine.dice import fingerprint
from rulesets.engine.log import Step

PAGE_LENGTH = 100  # in sequence numbers, so that finding a page never counts rows
WHOLE_LOGS_A_MINUTE = 30  # from one address
READINGS = {"both": "Both", "story": "Story", "mechanics": "Mechanics", "proof": "Proof"}


@dataclass(frozen=True)
class Chapter:
    round: int
    entries: list[Shown]
    is_again: bool  # an undo went back to a round that is on this page already


@dataclass(frozen=True)
class Role:
    card: Card
    seat: Seat | None

    @property
    def is_veiled(self) -> bool:
        return any(bar.word and not bar.maximum for bar in self.card.bars)

    @property
    def sheet(self) -> dict[str, Any] | None:
        """Nothing if the card's numbers are hidden, since the sheet would give them away."""
        return self.seat.sheet if self.seat and not self.is_veiled else None


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    viewer = Viewer.of(request, code)
    encounter = viewer.encounter
    reading = request.GET["show"] if request.GET.get("show") in READINGS else "both"
    entry = read_number(request.GET.get("entry"))
    number = (entry - 1) // PAGE_LENGTH + 1 if entry else read_number(request.GET.get("page")) or 1
    length = encounter.length if (is_whole := request.GET.get("page") == "all") else PAGE_LENGTH
    pages = Paginator(range(1, encounter.length + 1), length, orphans=PAGE_LENGTH // 5)
    page = pages.get_page(number)

    first, last = page.start_index(), page.end_index()
    # A move and its typed roll may lie either side of a page's edge.
    reach = 0 if reading == "proof" or encounter.system.is_refereed else REACH
    entries = viewer.entries_between(first - reach, last + reach)
    entries = entries if reading == "proof" else entries.readable()
    if is_whole:
        key = f"whole log {client_address(request)}"
        throttle(key, limit=WHOLE_LOGS_A_MINUTE, per=timedelta(minutes=1), what="whole logs")
    shown = list(each_entry(viewer, entries))
    if reading != "proof":
        shown = list(by_round(e for e in joined(viewer, shown) if first <= e.sequence <= last))
    context = {
        "cast": _cast(viewer, viewer.cards),
        "chart": hp_chart(viewer),
        "offers_review": reviews.is_offered(viewer),
        "reading": reading,
        "readings": READINGS,
        "chapters": _chapters([entry for entry in shown if _belongs(entry, reading)]),
        "page": page,
        "page_numbers": list(pages.get_elided_page_range(page.number, on_each_side=1, on_ends=1)),
        "open_hash": fingerprint(encounter.secret),
    }
    return _render(request, viewer, "page", context)


@require_safe
def step(request: HttpRequest, code: str, sequence: int = 0) -> HttpResponse:
    """The step that stood at this entry, with its cards and whatever was written after it."""
    viewer = Viewer.of(request, code)
    length = viewer.encounter.length

    def steps(first: int, last: int) -> QuerySet[Entry, int]:
        return viewer.entries_between(first, last).steps().values_list("sequence", flat=True)

    here = steps(1, sequence).last() or steps(1, length).first()
    if here is None:
        return redirect("log", code)
    before, after = steps(1, here - 1).last(), steps(here + 1, length).first()

    # The first step brings the prologue with it.
    first = here if before else max(1, here - PAGE_LENGTH)
    last = min(after - 1 if after else length, here + PAGE_LENGTH)
    entries = viewer.read(viewer.entries_between(first, last).readable())
    current = next(entry for entry in entries if entry.sequence == here)
    assert isinstance(current.record, Step)
    context = {
        "cast": _cast(viewer, current.record.cards),
        "current": current,
        "entries": entries,
        "before": before,
        "after": after,
    }
    return _render(request, viewer, "stepper", context)


def read_number(text: str | None) -> int:
    """A number from a query string, or 0."""
    return int(text) if text and re.fullmatch(r"[0-9]{1,18}", text) else 0


def _belongs(entry: Shown, reading: str) -> bool:
    if reading == "story":
        return entry.post.voice != Voice.OOC if entry.post else bool(narration(entry))
    return reading == "both" or entry.post is None


def _chapters(entries: list[Shown]) -> list[Chapter]:
    chapters: list[Chapter] = []
    latest = 0
    for number, group in groupby(entries, key=lambda entry: entry.round):
        chapters.append(Chapter(number, list(group), is_again=0 < number <= latest))
        latest = max(latest, number)
    return chapters


def _cast(viewer: Viewer, cards: list[Card]) -> list[Role]:
    seats = {seat.name: seat for seat in viewer.seats}
    return [Role(card, seats.get(card.seat)) for card in sorted(cards, key=lambda card: card.side)]


def _render(
    request: HttpRequest, viewer: Viewer, name: str, context: dict[str, Any]
) -> HttpResponse:
    context |= {"viewer": viewer, "encounter": viewer.encounter, "on_log": True}
    return render(request, f"encounters/log/{name}.html", context)
