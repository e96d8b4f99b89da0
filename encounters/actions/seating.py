"""Making a table, and sitting down at one. The caller has checked who is asking."""

from typing import Any

from encounters.models import (
    MOST_SEATS,
    Character,
    Colour,
    Encounter,
    Entry,
    Holder,
    Seat,
    Visibility,
)
from encounters.names import free_name
from encounters.people import Person
from encounters.refusals import Refused
from rulesets.engine import dice
from rulesets.engine.log import Opened

from . import characters
from .locking import LockedTable


def open_table(encounter: Encounter) -> None:
    """Save a new table. Its log starts with the hash of the secret behind its first dice."""
    encounter.length = 1
    encounter.save()
    record = Opened(dice.fingerprint(encounter.secret))
    Entry.objects.create(encounter=encounter, sequence=1, kind=record.kind, round=0, record=record)


def check_group(copy: Encounter, person: Person) -> None:
    """A copy of an earlier table stays in its group only if whoever makes it is a member."""
    user, group = person.user, copy.group
    if not (user and group and group.members.filter(pk=user.pk).exists()):
        copy.group = None
        if copy.visibility == Visibility.GROUP:
            copy.visibility = Visibility.PRIVATE


def held_by(person: Person) -> dict[str, Any]:
    """The fields that make a seat this person's."""
    if person.user:
        return {"holder": Holder.ACCOUNT, "user": person.user, "guest_key": "", "bot": ""}
    return {"holder": Holder.GUEST, "user": None, "guest_key": person.guest_key, "bot": ""}


def require_room(table: LockedTable) -> None:
    if len(table.seats) >= MOST_SEATS:
        raise Refused(f"This table is full: it holds {MOST_SEATS} seats.")


def add_seat(table: LockedTable, name: str, sheet: dict[str, Any], **fields: Any) -> Seat:
    """A new seat, with a name of its own at this table and, while they last, a colour."""
    require_room(table)
    table.encounter.system.read_sheet(sheet)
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


def taken_names(table: LockedTable) -> list[str]:
    """The seats' names, and those of the monsters that prepared interrupts may yet bring."""
    unfired = table.encounter.fight.unfired if table.encounter.fight else ()
    coming = [data["seat"] for each in unfired for data in each.commands if "seat" in data]
    return [*(seat.name for seat in table.seats), *coming]


def seat_character(table: LockedTable, character: Character, **fields: Any) -> Seat:
    """Seat a character. A starter that isn't saved yet becomes its owner's here."""
    if character.ruleset != table.encounter.ruleset:
        raise Refused(f"{character.name} isn't made for {table.encounter.system.a_name}.")
    if character.is_dead:
        raise Refused(f"{character.name} is dead, and can't fight again.")
    if character.is_retired:
        raise Refused(f"{character.name} is retired.")
    if character.pk is None:
        characters.save(character)
    fields |= {"character": character, "colour": character.colour}
    return add_seat(table, character.name, character.sheet, **fields)
