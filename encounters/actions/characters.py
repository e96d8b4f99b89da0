"""Making and keeping characters."""

from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from msgspec import to_builtins

from encounters.models import Character, Colour, Encounter, Seat, Status
from encounters.models.followers import version_behind
from encounters.models.loans import Loan
from encounters.names import name_for_copy
from encounters.people import User
from encounters.refusals import Refused, Stale
from encounters.table.locking import LockedTable
from encounters.table.seating import add_seat
from rulesets.engine.contract import Illegal
from rulesets.engine.runner import AnySystem

from .lapses import withdraw

MOST_CHARACTERS = 2000  # for one account, which may hold a guild's whole roster


def starters(owner: User | None, system: AnySystem) -> list[Character]:
    """The system's ready-made characters, not yet saved."""
    colours, behind = list(Colour), version_behind(system)
    return [
        Character(
            owner=owner,
            name=name,
            ruleset=system.key,
            left_at=behind,
            sheet=to_builtins(sheet),
            colour=colours[index % len(colours)],
        )
        for index, (name, sheet) in enumerate(system.starters.items())
    ]


def set_sheet(character: Character, sheet: dict[str, Any]) -> None:
    """Saves nothing. Whoever was an NPC on their old sheet's word is one only if this says so."""
    if character.pk and character.system.is_npc(character.read_sheet()):
        character.is_npc = False
    character.sheet = sheet


@transaction.atomic
def save(character: Character) -> None:
    if character.pk:
        replaced = Character.objects.filter(pk=character.pk).exclude(portrait=character.portrait)
        forget_portraits(set(replaced.values_list("portrait", flat=True)))
    elif character.owner.characters.count() >= MOST_CHARACTERS:
        raise Refused(f"An account can have {MOST_CHARACTERS:,} characters.")
    character.catch_up()
    character.is_npc = character.needs_gm
    character.save()


@transaction.atomic
def delete(character: Character) -> None:
    """Its seats keep their copies of the sheet."""
    forget_portraits({character.portrait.name or ""})
    _withdraw(character, "deleted")
    character.delete()


def why_keep(character: Character) -> str:
    """Why its player can't delete it, if that is so."""
    seats = character.seats.exclude(encounter__status=Status.CALLED_OFF)
    if seats.filter(in_fight=True).exists() or Loan.objects.filter(character=character).exists():
        return f"{character} has fought, and keeps that record. You can retire them instead."
    if seat := seats.select_related("encounter").first():
        return f"{character} has a seat at “{seat.encounter}”. Withdraw or leave first."
    return ""


@transaction.atomic
def discard(character: Character) -> None:
    """Delete a character that has never fought."""
    Character.objects.select_for_update().filter(pk=character.pk).first()  # so it can't sit down
    if why := why_keep(character):
        raise Stale(why)
    delete(character)


def forget_portraits(names: set[str]) -> None:
    """Once this transaction commits, delete those of these files that no character shows."""

    def delete() -> None:
        in_use = Character.objects.filter(portrait__in=names).values_list("portrait", flat=True)
        for name in names.difference(in_use):
            default_storage.delete(name)

    if names := names - {""}:
        transaction.on_commit(delete, robust=True)


def copy(character: Character) -> Character:
    """Another character with the same sheet and a clean record."""
    taken = list(character.owner.characters.values_list("name", flat=True))
    name = name_for_copy(character.name, taken)
    twin = Character(
        owner=character.owner,
        name=name,
        ruleset=character.ruleset,
        sheet=character.sheet,
        left_at=character.left_at,
        set_aside=character.set_aside,
        colour=character.colour,
        portrait=character.portrait.name,
        is_npc=character.is_npc,
    )
    save(twin)
    return twin


@transaction.atomic
def retire(character: Character, *, is_retired: bool = True) -> None:
    if is_retired:
        _withdraw(character, "retired")
    character.is_retired = is_retired
    character.save(update_fields=["is_retired"])


def _withdraw(character: Character, why: str) -> None:
    withdraw(character.pk, Encounter.objects.all(), f"{character} has been {why}")


def seat_character(table: LockedTable, character: Character, **fields: Any) -> Seat:
    """Seat a character. A starter that isn't saved yet becomes its owner's here."""
    if character.ruleset != table.encounter.ruleset:
        raise Refused(f"{character.name} isn't made for {table.encounter.system.a_name}.")
    if character.is_dead:
        raise Refused(f"{character.name} is dead, and can't fight again.")
    if character.is_retired:
        raise Refused(f"{character.name} is retired.")
    sheet = sheet_at(table, character)
    if character.pk is None:
        save(character)
    fields |= {"character": character, "colour": character.colour}
    return add_seat(table, character.name, sheet, **fields)


def sheet_at(table: LockedTable, character: Character) -> dict[str, Any]:
    """Its sheet for the version of its rulebook that this table keeps."""
    try:
        return character.sheet_under(table.encounter.system)
    except Illegal as error:
        raise Refused(str(error)) from None
