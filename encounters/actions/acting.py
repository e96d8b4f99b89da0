"""The frame round every action."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.dispatch import Signal

from encounters.messaging import bulletins, news
from encounters.models import Encounter, Seat, Status
from encounters.quick_sql import Prepared
from encounters.table import autoplay, clocks, seals, subjects
from encounters.table.locking import Before, LockedTable, lock
from encounters.table.viewers import Viewer

from . import waiting

# A table has finished, or an undo has taken its result back or led to another. Receivers get the
# `LockedTable` as `table`, within the action's transaction and before its changes are saved.
result_changed = Signal()

_due = Prepared(lambda: Encounter.objects.filter(autoplay_is_due=True).order_by("updated_at")[:10])


@contextmanager
def acting(viewer: Viewer) -> Iterator[LockedTable]:
    """Lock the table for an action, then play on until a person is needed, and save.

    If the action raises `Refused`, nothing has changed.
    """
    with lock(viewer) as table:
        subjects.require_unchanged(table.viewer, viewer.drawn_for)
        before, result = Before.of(table), table.encounter.result
        yield table
        autoplay.play_on(table)
        if table.encounter.result != result:
            result_changed.send(Encounter, table=table)
        if before.status == Status.OPEN and table.encounter.approves_takers:
            waiting.close_if_over(table)
        _mark_awaited(table, before)
        clock = clocks.wind(table, before)
        news.spread(table, before)
        bulletins.report(table, clock)
        bulletins.follow_to_rematch(table, before)


def continue_autoplay() -> None:
    """A background job: go on where bots and standing orders used up a request's share."""
    for encounter in _due():
        with acting(Viewer(encounter)):
            pass


def _mark_awaited(table: LockedTable, before: Before) -> None:
    encounter, awaited = table.encounter, _awaited(table)
    scenes_are_in = before.owed_scenes and not encounter.owed_scenes
    is_new_move = scenes_are_in or encounter.asked_since != before.asked_since
    for seat in table.seats:
        if seat in awaited and (is_new_move or not seat.is_awaited):
            table.newly_awaited.append(seat)
        table.change(seat, is_awaited=seat in awaited)


def _awaited(table: LockedTable) -> list[Seat]:
    encounter = table.encounter
    if encounter.is_open:
        return [seat for seat in table.seats if not seat.is_ready]
    is_stopped = encounter.is_paused or encounter.fallen or encounter.fault
    if not encounter.is_running or is_stopped or encounter.autoplay_is_due:
        return []
    if owed := encounter.owed_scenes:
        # Nobody is late for a post that must follow somebody else's.
        writers = owed[:1] if encounter.scene and encounter.scene.in_order else owed
        return [seat for seat in table.seats if seat.name in writers]
    return [seat for seat, _ in seals.unanswered(table)]
