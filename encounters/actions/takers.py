"""A host's answer to somebody who has asked for a seat, and taking the request back."""

from encounters.messaging.news import tell
from encounters.models import Taker
from encounters.models.notifications import Kind
from encounters.models.takers import Reply
from encounters.people import Person
from encounters.refusals import Stale
from encounters.table.locking import LockedTable
from encounters.table.seating import add_seat, require_welcome
from encounters.table.viewers import Viewer

from . import challenges, lobby, standing, waiting
from .acting import acting
from .listing import require_host


def approve(viewer: Viewer, taker_id: int, *, nonce: str = "") -> None:
    with acting(viewer) as asked_at:
        require_host(asked_at)
        taker = _waiting(asked_at, taker_id)
        require_welcome(asked_at.encounter, taker.user)
        with standing.table_for(asked_at, taker.person) as table:
            _seat(table, taker, nonce)
            tell(table, [taker.user_id], Kind.ACCEPTED, f"The host has given {taker} a seat.")
            taker.reply, taker.seated_at = Reply.SEATED, table.encounter
            taker.save()


def turn_down(viewer: Viewer, taker_id: int) -> None:
    """They can't ask again at this table."""
    with acting(viewer) as table:
        require_host(table)
        taker = _waiting(table, taker_id)
        why = f"The host has turned {taker} down."
        waiting.send_away(Taker.objects.filter(pk=taker.pk), why, Reply.TURNED_DOWN)


def withdraw(person: Person, taker: Taker) -> None:
    with acting(Viewer(taker.encounter, person)) as table:
        if not table.encounter.takers.of(person).waiting().filter(pk=taker.pk).delete()[0]:
            raise Stale("That request has been answered already.")


def _waiting(table: LockedTable, pk: int) -> Taker:
    if taker := table.encounter.takers.waiting().filter(pk=pk).first():
        return taker
    raise Stale("They are no longer waiting for an answer.")


def _seat(table: LockedTable, taker: Taker, nonce: str) -> None:
    fields = {name: getattr(taker, name) for name in waiting.SEAT_KEEPS}
    if any(seat.belongs_to(taker.person) for seat in table.seats):
        raise Stale("They have a seat already.")
    if table.encounter.system.starts_by_challenge:
        challenges.require_empty_seat(table)
        seat = add_seat(table, **fields)
        challenges.take_up(table, seat, accepts_death=taker.accepts_death, nonce=nonce)
    else:
        lobby.welcome(table, lobby.seat_hunter(table, **fields), taker.person)
