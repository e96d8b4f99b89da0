"""Making a table, and sitting down at one. The caller has checked who is asking."""

from collections.abc import Iterable
from typing import Any

from encounters.models import (
    MOST_SEATS,
    Colour,
    Encounter,
    Entry,
    Holder,
    Seat,
    Visibility,
)
from encounters.models.loans import Loan
from encounters.names import free_name
from encounters.people import Person, User
from encounters.refusals import NotAllowed, Refused
from rulesets.engine import dice
from rulesets.engine.log import Opened

from .locking import LockedTable
from .terms import objection
from .vetting import require_fit
from .viewers import Viewer

MOST_EVER_SEATED = 200
MOST_TURNED_AWAY = 100  # whom a table remembers, to tell them why it is closed to them


def open_table(encounter: Encounter) -> None:
    """Save a new table. Its log starts with the hash of the secret behind its first dice."""
    encounter.length, encounter.roll_secret = 1, dice.new_secret()
    encounter.save()
    record = Opened(dice.fingerprint(encounter.secret), dice.fingerprint(encounter.roll_secret))
    Entry.objects.create(encounter=encounter, sequence=1, kind=record.kind, round=0, record=record)


def check_group(copy: Encounter, person: Person, others: Iterable[int | None] = ()) -> None:
    """A copy of an earlier table stays in its group only if whoever makes it is a member.

    Nor does it if the group has removed any of the `others`, who are the users that it will seat.
    """
    user, group = person.user, copy.group
    is_member = user and group and group.members.filter(pk=user.pk).exists()
    if not (group and is_member) or group.removed.filter(pk__in=list(others)).exists():
        copy.group = None
        if copy.visibility == Visibility.GROUP:
            copy.visibility = Visibility.PRIVATE


def require_welcome(encounter: Encounter, *users: User | None) -> None:
    """Any link will seat an outsider at a group's table, but not one whom the group put out."""
    if encounter.group:
        for user in encounter.group.removed.filter(pk__in=[user.pk for user in users if user]):
            raise NotAllowed(f"This table is in a group that has removed {user}.")


def require_admitted(viewer: Viewer) -> None:
    """A latecomer may only watch until the GM lets them in."""
    is_in = viewer.is_gm or any(seat.in_fight for seat in viewer.own_seats)
    if viewer.encounter.fight and not is_in:
        raise NotAllowed("That must wait until the GM lets you in.")


def held_by(person: Person) -> dict[str, Any]:
    """The fields that make a seat this person's."""
    if person.user:
        return {"holder": Holder.ACCOUNT, "user": person.user, "guest_key": "", "bot": ""}
    return {"holder": Holder.GUEST, "user": None, "guest_key": person.guest_key, "bot": ""}


def accounts_behind(seats: Iterable[Seat]) -> set[int]:
    """The ids of the users who play these seats. Guests and bots can't be reached."""
    ids = (s.encounter.gm_id if s.holder == Holder.GM else s.user_id for s in seats if not s.bot)
    return {pk for pk in ids if pk}


def require_room(table: LockedTable) -> None:
    """Whoever has left the fight, or been removed from it, keeps a card but frees a place."""
    if len(table.seats) - sum(card.has_left for card in table.encounter.cards) >= MOST_SEATS:
        raise Refused(f"This table is full: it holds {MOST_SEATS} seats.")
    if len(table.seats) >= MOST_EVER_SEATED:
        raise Refused(f"This table has seated {MOST_EVER_SEATED} in all, and can take no more.")


def add_seat(table: LockedTable, name: str, sheet: dict[str, Any], **fields: Any) -> Seat:
    """A new seat, with a name of its own at this table and, while they last, a colour."""
    require_room(table)
    if why := objection(table.encounter, name, sheet):
        raise Refused(why)
    require_fit(table.encounter, Seat(name=name, sheet=sheet, **fields))
    used = [seat.colour for seat in table.seats]
    colour = min([fields.pop("colour", Colour.CRIMSON), *Colour], key=used.count)
    name = free_name(name, taken_names(table))
    seat = table.encounter.seats.create(name=name, sheet=sheet, colour=colour, **fields)
    table.seats.append(seat)
    if table.encounter.is_running:
        table.rewrite()
    return seat


def remove_seat(table: LockedTable, seat: Seat) -> None:
    """One that isn't in the fight."""
    table.seats.remove(seat)
    seat.delete()
    if table.encounter.is_running:
        table.rewrite()


def see_off(table: LockedTable, person: Person) -> None:
    """If their last place at the table has gone, have its address say so rather than a 404."""
    encounter, loans = table.encounter, Loan.objects.filter(seat__encounter=table.encounter)
    is_seated = any(seat.belongs_to(person) for seat in table.seats)
    if not (is_seated or any(loan.lender in person.keys for loan in loans)):
        encounter.turned_away = [*encounter.turned_away, *person.keys][-MOST_TURNED_AWAY:]


def taken_names(table: LockedTable) -> list[str]:
    """The seats' names, and those of the monsters that prepared interrupts may yet bring."""
    unfired = table.encounter.fight.armed if table.encounter.fight else ()
    coming = [data["seat"] for each in unfired for data in each.commands if "seat" in data]
    return [*(seat.name for seat in table.seats), *coming]
