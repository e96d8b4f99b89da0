"""A standing challenge stays open, and gives each taker a table of their own."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from encounters.messaging import bulletins
from encounters.models import Encounter, Status
from encounters.people import Person
from encounters.refusals import Refused, Stale
from encounters.table.locking import LockedTable
from encounters.table.seating import add_seat, open_table
from encounters.table.viewers import Viewer

from .acting import acting
from .waiting import SEAT_KEEPS

MOST_AT_ONCE = 20  # unfinished tables of one standing challenge

_TERMS = (
    *("title", "ruleset", "rulebook", "options", "house_rules", "stakes", "arena", "time_limit"),
    *("waits_for_scenes", "typed_rolls", "visibility", "widest", "gm", "group", "needs_account"),
)


def table_of(challenge: Encounter, taker: Person) -> Encounter | None:
    """The one that they have yet to finish."""
    tables = _unfinished(challenge).prefetch_related("seats").defer("fight")
    return next((t for t in tables if any(s.belongs_to(taker) for s in t.seats.all()[1:])), None)


def require_free(challenge: Encounter, taker: Person) -> None:
    if challenge.is_standing and table_of(challenge, taker):
        raise Stale("A taker has one table at a time, and the last one isn't finished.")


@contextmanager
def table_for(challenge: LockedTable, taker: Person) -> Iterator[LockedTable]:
    """Where a taker sits down: at the challenge, or if it stands, at a copy with its host."""
    original = challenge.encounter
    if not original.is_standing:
        yield challenge
        return
    require_free(original, taker)
    if _unfinished(original).count() >= MOST_AT_ONCE:
        raise Refused(f"This challenge has {MOST_AT_ONCE} fights going. One must end first.")
    copy = Encounter(taken_from=original, **{name: getattr(original, name) for name in _TERMS})
    open_table(copy)
    bulletins.share_webhook(original, copy)
    with acting(Viewer(copy)) as table:
        host = {name: getattr(challenge.seats[0], name) for name in SEAT_KEEPS}
        add_seat(table, is_ready=True, **host)
    with acting(Viewer(copy, challenge.viewer.person)) as table:
        yield table


def _unfinished(challenge: Encounter) -> QuerySet[Encounter]:
    return challenge.tables_taken.filter(status__in=[Status.OPEN, Status.RUNNING])
