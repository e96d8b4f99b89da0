"""Calling off tables that haven't begun, and taking away seats that aren't in a fight."""

from django.db.models import QuerySet

from encounters.messaging.news import tell
from encounters.models import Encounter, Seat, Status, Taker
from encounters.models.notifications import Kind
from encounters.models.takers import Reply
from encounters.people import Person
from encounters.table import melees
from encounters.table.locking import LockedTable
from encounters.table.seating import accounts_behind, remove_seat, see_off
from encounters.table.viewers import Viewer

from .acting import acting
from .waiting import send_away


def call_off_challenges(
    tables: QuerySet[Encounter], why: str, *, seats: QuerySet[Seat] | None = None
) -> None:
    """Those of these tables that are open challenges. The caller has checked who is asking.

    One of more than two goes on without whichever of `seats` it has, if they are the trouble.
    """
    for encounter in tables.filter(status=Status.OPEN).distinct().order_by("pk"):
        if not encounter.system.starts_by_challenge:
            continue
        with acting(Viewer(encounter)) as table:
            if not table.encounter.is_open:  # It has begun while we waited for the lock.
                continue
            own = seats.filter(encounter=encounter) if seats is not None else ()
            if encounter.is_melee and own:
                for seat in own:
                    lose_seat(table, table.seat(seat.pk), f"{seat.name} loses their seat: {why}.")
            else:
                table.encounter.status = Status.CALLED_OFF
                text = f"The {encounter.noun} is called off: {why}."
                table.notice(text)
                everyone = [*accounts_behind(table.seats), encounter.gm_id, encounter.invited_id]
                tell(table, everyone, Kind.DECLINED, text)
                table.rewrite()


def lose_seat(table: LockedTable, seat: Seat, why: str) -> None:
    """Take a seat out of an open melee, and tell its player and whoever is then the host."""
    table.notice(why)
    told = accounts_behind([seat])
    melees.unseat(table, seat)
    tell(table, told | accounts_behind(table.seats[:1]), Kind.CHANGED, why)


def call_off_lobby(table: LockedTable) -> None:
    table.encounter.status = Status.CALLED_OFF
    text = f"The GM called the {table.encounter.system.nouns.fight} off."
    table.notice(text)
    tell(table, accounts_behind(table.seats), Kind.DECLINED, text)
    table.rewrite()


def withdraw(character_id: int, tables: QuerySet[Encounter], why: str) -> None:
    """Take a character out of those of these tables at which it is waiting to fight."""
    lapse_requests(Taker.objects.filter(character=character_id, encounter__in=tables), why)
    seats = Seat.objects.filter(character=character_id)
    call_off_challenges(tables.filter(seats__character=character_id), why, seats=seats)
    live = tables.filter(status__in=[Status.OPEN, Status.RUNNING])
    waiting = live.filter(seats__character=character_id, seats__in_fight=False)
    for encounter in waiting.distinct().order_by("pk"):
        with acting(Viewer(encounter)) as table:
            for seat in [s for s in table.seats if s.character_id == character_id]:
                if not seat.in_fight:  # It may have begun while we waited for the lock.
                    show_out(table, seat, f"{seat.name} loses their seat: {why}.")


def lapse_requests(takers: QuerySet[Taker], why: str) -> None:
    """Each under its table's lock, so that no host approves one meanwhile."""
    asked_at = takers.filter(reply=Reply.WAITING).values("encounter")
    for encounter in Encounter.objects.filter(pk__in=asked_at).order_by("pk"):
        with acting(Viewer(encounter)):
            send_away(takers.filter(encounter=encounter), f"Your request has lapsed: {why}.")


def show_out(table: LockedTable, seat: Seat, why: str) -> None:
    """Take away a seat that isn't in the fight, and tell its player, who may no longer watch."""
    table.notice(why)
    tell(table, [seat.user_id], Kind.CHANGED, why)
    remove_seat(table, seat)
    see_off(table, Person(seat.user, seat.guest_key))
    table.rewrite()
