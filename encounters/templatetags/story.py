"""What the templates for posts, sharing and the log need to know. None of it costs a query."""

from typing import Any

from django import template

from encounters import pictures, prose
from encounters.actions import posts, sharing
from encounters.display.story import narration
from encounters.forms.posts import speakers
from encounters.models import Post, Seat, Visibility
from encounters.table.scenes import Writers
from encounters.table.viewers import Viewer

register = template.Library()
register.filter("prose", prose.render)
register.filter("may_edit", posts.may_edit)
register.filter("may_hide", posts.hider_of)
register.filter("speakers", speakers)
register.filter("narration", narration)
register.filter("standing", pictures.standing)
register.filter("narrower", sharing.narrower)
register.filter("wider", sharing.wider)
register.filter("needs_consent", sharing.needs_consent)
register.filter("why_not_widen", sharing.why_not_widen)


@register.simple_tag
def longest_post() -> int:
    return posts.MOST_CHARACTERS


@register.filter
def seat_of(viewer: Viewer, post: Post) -> Seat | None:
    return next((seat for seat in viewer.seats if seat.name == post.speaker), None)


@register.filter
def writers(viewer: Viewer) -> Writers:
    return Writers(viewer.encounter, viewer.seats)


@register.filter
def plays(viewer: Viewer, seat: Seat) -> bool:
    return viewer.plays(seat)


@register.filter
def in_words(visibility: str) -> str:
    return sharing.WORDS[visibility]


@register.filter
def shared_code(viewer: Viewer) -> str:
    """What to build a link on that will work for somebody else."""
    encounter = viewer.encounter
    if encounter.visibility == Visibility.UNLISTED:
        return encounter.share_key  # Only those at the table can be here without it.
    return encounter.code if viewer.is_at_table else viewer.code


@register.filter
def request_to_widen(viewer: Viewer) -> dict[str, Any] | None:
    askers = [seat for seat in viewer.seats if sharing.wish(seat)]
    if not askers or not viewer.own_seats:
        return None
    undecided = sharing.undecided(viewer.seats)
    return {
        "askers": askers,
        "visibility": sharing.wish(askers[0]),
        "undecided": undecided,
        "is_ours_to_answer": not undecided or any(map(viewer.plays, undecided)),
    }


@register.filter
def roll_calls(viewer: Viewer) -> list[dict[str, Any]]:
    """Each of the GM's calls for a roll, with the seats that have yet to make it."""
    calls: dict[int, dict[str, Any]] = {}
    for seat in viewer.seats:
        for call in seat.called_rolls:
            calls.setdefault(call["number"], call | {"seats": []})["seats"].append(seat)
    return list(calls.values())
