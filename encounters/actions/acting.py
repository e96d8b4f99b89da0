"""The frame round every action."""

from collections.abc import Iterator
from contextlib import contextmanager

from encounters.models import Encounter, Seat
from encounters.viewers import Viewer

from . import autoplay, seals
from .locking import LockedTable, lock


@contextmanager
def acting(viewer: Viewer) -> Iterator[LockedTable]:
    """Lock the table for an action, then play on until a person is needed, and save.

    If the action raises `Refused`, nothing has changed.
    """
    with lock(viewer) as table:
        asked_since = table.encounter.asked_since
        yield table
        autoplay.play_on(table)
        _mark_awaited(table, is_new_prompt=table.encounter.asked_since != asked_since)


def continue_autoplay() -> None:
    """A background job: go on where bots and standing orders used up a request's share."""
    for encounter in Encounter.objects.filter(autoplay_is_due=True).order_by("updated_at")[:10]:
        with acting(Viewer(encounter)):
            pass


def _mark_awaited(table: LockedTable, *, is_new_prompt: bool) -> None:
    awaited = _awaited(table)
    for seat in table.seats:
        if seat in awaited and (is_new_prompt or not seat.is_awaited):
            table.newly_awaited.append(seat)
        table.change(seat, is_awaited=seat in awaited)


def _awaited(table: LockedTable) -> list[Seat]:
    encounter = table.encounter
    if encounter.is_open:
        return [seat for seat in table.seats if not seat.is_ready]
    if not encounter.is_running or encounter.is_paused or encounter.autoplay_is_due:
        return []
    if encounter.owed_scenes:
        return [seat for seat in table.seats if seat.name in encounter.owed_scenes]
    return [seat for seat, _ in seals.unanswered(table)]
