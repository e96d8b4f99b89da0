"""Small helpers for drawing cards, sheets and the log."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from html import escape
from threading import Lock
from typing import Any
from urllib.parse import urlsplit

from cachetools import LRUCache, cached
from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from msgspec import json

from encounters.addresses import is_this_machine
from encounters.display.decks import Deck, Marked
from encounters.display.faces import Face, face_of, portrait_url
from encounters.display.panel import Move, Panel, Place
from encounters.models import Colour, Encounter, Seat
from encounters.table.played_under import PlayedUnder
from encounters.table.viewers import Shown, Viewer
from rulesets.engine.contract import Bar, Card, Event
from rulesets.engine.log import Answer, Answered, Line
from rulesets.engine.runner import AnySystem
from rulesets.engine.text import line_text, listed
from rulesets.forms import describe

MOST_KEPT = 1_000  # cards and questions, as HTML

register = template.Library()
register.filter(line_text)
register.filter(portrait_url)


@register.filter
def names(things: list[Any]) -> str:
    return listed([str(thing) for thing in things])


@register.filter
def percent(bar: Bar) -> int:
    return max(0, min(100, round(100 * bar.value / bar.maximum))) if bar.maximum else 0


@register.filter
def line_type(line: Line) -> str:
    return str(line.__struct_config__.tag)


@register.filter
def sentence(event: Event, system: AnySystem | None = None) -> SafeString:
    """An event's text, with its names isolated so that a right-to-left one can't reorder it."""
    text = system.caption(event) if system else event.text
    people = [name for key in ("who", "whom") if isinstance(name := event.facts.get(key), str)]
    if not people:
        return mark_safe(escape(text))
    pattern = "|".join(map(re.escape, sorted(people, key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({pattern})(?!\w)", text)
    marked = (f"<bdi>{escape(p)}</bdi>" if i % 2 else escape(p) for i, p in enumerate(pieces))
    return mark_safe("".join(marked))


@register.filter
def colour_of(viewer: Viewer, name: str) -> str:
    return next((seat.colour for seat in viewer.seats if seat.name == name), Colour.SLATE)


@register.filter
def played_by(answer: Answer, entry: Shown) -> str:
    """Who really answered, when it wasn't the seat's player."""
    if answer.by == "gm":
        # The entry's actor gave its last answer; the others are on their own `Sealed` entries.
        is_only = isinstance(entry.record, Answered) and len(entry.record.answers) == 1
        return f"by {entry.actor}, as GM" if is_only and entry.actor else "by the GM"
    return "by a bot" if answer.by == "bot" else "by default"


@register.filter
def fragment_for(system: AnySystem, event: Event) -> str:
    return system.fragments.get(event.rule, "")


@register.simple_tag(takes_context=True)
def absolute(context: template.RequestContext, path: str) -> str:
    """A link to hand to somebody else. On a LAN, that is the address this page came from.

    But the host's own 127.0.0.1 is no use to anybody else, so their links get the LAN's address.
    """
    link, public = context.request.build_absolute_uri(path), settings.PUBLIC_URL
    if settings.CONFIGURED_URL or (_is_local(link) and not _is_local(public)):
        return public + path
    return link


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    return host == "localhost" or is_this_machine(host)


@register.simple_tag
def cards(viewer: Viewer, places: list[Place], deck: Deck | None = None) -> SafeString:
    return mark_safe((deck or Deck()).deal(_marked(viewer, places)))


def marks_of(panel: Panel) -> tuple[str, ...]:
    return tuple(card.mark for side in panel.sides for card in _marked(panel.viewer, side))


def _marked(viewer: Viewer, places: list[Place]) -> list[Marked]:
    """Each is drawn once for all who see it alike, and again only when its looks change."""
    once, sees_numbers = viewer.snapshot.once, viewer.sees_numbers
    return [
        once((p.seat.pk, p.is_own, p.tools, sees_numbers), partial(_at_table, p)) for p in places
    ]


@register.simple_tag
def card_of(encounter: Encounter, card: Card, seat: Seat | None) -> SafeString:
    return mark_safe(_drawn(face_of(card, seat, encounter.system)))


def _at_table(place: Place) -> Marked:
    return Marked.of(_drawn(place.looks))


@cached(LRUCache(MOST_KEPT), key=json.encode, lock=Lock())
def _drawn(face: Face) -> str:
    return render_to_string("encounters/table/card.jinja", {"face": face}, using="jinja2")


@cached(LRUCache(MOST_KEPT), key=lambda move: move.looks, lock=Lock())
def controls_of(move: Move) -> SafeString:
    context = {"controls": move.controls, "one_tap": move.is_one_tap}
    return mark_safe(render_to_string("encounters/table/controls.jinja", context, using="jinja2"))


@register.simple_tag
def sheet_facts(
    system: AnySystem, sheet: Mapping[str, Any], figures: Sequence[tuple[str, str]] = ()
) -> list[tuple[str, str]]:
    """Less any that is already among the figures beside them."""
    shown = dict(figures)
    return [fact for fact in describe(system.read_sheet(sheet)) if fact[0] not in shown]


@register.simple_tag
def sheet_figures(
    system: AnySystem, sheet: Mapping[str, Any], options: Mapping[str, Any] | None = None
) -> list[tuple[str, str]]:
    try:
        rules = system.read_options(options or {})
        return list(system.figures_under(rules, system.read_sheet(sheet)).items())
    except ValueError:  # A new sheet is empty, and some systems have fields without a default.
        return []


@register.simple_tag
def played_under(encounter: Encounter) -> PlayedUnder:
    return PlayedUnder.of(encounter)


@register.simple_tag
def changed_options(encounter: Encounter) -> list[tuple[str, str]]:
    return describe(encounter.system.read_options(encounter.options), changed_only=True)
