"""Whom a GM can seat for people who aren't here: characters, and an earlier table's party."""

from dataclasses import dataclass
from typing import Any, Self

from django.db.models import Q, QuerySet

from encounters.models import Character, Encounter, Holder, Membership, Seat, Status
from encounters.models.loans import Loan
from encounters.people import User


@dataclass(frozen=True)
class Member:
    """One of a party. With a character, the result goes on that character's record."""

    name: str
    sheet: dict[str, Any]
    character: Character | None = None
    bot: str = ""

    @classmethod
    def of(cls, character: Character) -> Self:
        return cls(character.name, character.sheet, character)


def seatable(encounter: Encounter, gm: User) -> QuerySet[Character]:
    """The GM's own, and those of their fellow members if the table is in a group.

    Only a character's own player can consent to its death, so where that can happen, only theirs.
    """
    owners = Q(owner=gm)
    if encounter.group_id and not encounter.system.can_kill:
        members = Membership.objects.filter(group=encounter.group_id)
        if members.filter(user=gm).exists():
            owners |= Q(owner__in=members.values("user"))
    return Character.objects.filter(owners, ruleset=encounter.ruleset, is_npc=False).able_to_fight()


def last_table(encounter: Encounter, gm: User) -> Encounter | None:
    """The latest of this system that they ran: in the same group, if there has been one."""
    run = gm.tables_run.values("pk").union(gm.tables_co_run.values("pk"))
    begun = Encounter.objects.filter(
        pk__in=run, ruleset=encounter.ruleset, status__in=[Status.RUNNING, Status.FINISHED]
    )
    latest = begun.defer("fight").order_by("-pk")
    return latest.filter(group=encounter.group_id).first() or latest.first()


def party_of(earlier: Encounter, encounter: Encounter, gm: User) -> list[Member]:
    """Those who saw it through and can fight again, with their characters as they are today.

    A guest, or anyone whose character this GM can't seat, comes back as a name and a sheet.
    """
    system, gone = earlier.system, [card.seat for card in earlier.cards if card.has_left]
    stayed = earlier.seats.filter(in_fight=True, sheet__isnull=False, former_character=None)
    seats = [
        seat
        for seat in stayed.exclude(name__in=gone)
        if not system.is_npc(system.read_sheet(seat.sheet))
    ]
    lent = dict(Loan.objects.filter(seat__in=seats).values_list("seat", "character"))
    ids = {seat.pk: seat.character_id or lent.get(seat.pk) for seat in seats}
    able = Character.objects.able_to_fight().in_bulk(filter(None, ids.values()))
    allowed = set(seatable(encounter, gm).filter(pk__in=able).values_list("pk", flat=True))
    party = []
    for seat in seats:
        if (pk := ids[seat.pk]) in allowed:
            party.append(Member.of(able[pk]))
        elif pk is None or pk in able:
            is_bot = seat.holder == Holder.BOT and seat.pk not in lent
            party.append(Member(seat.name, seat.sheet, bot=seat.bot if is_bot else ""))
    return party


def is_seated(member: Member, seats: list[Seat]) -> bool:
    """By name too, since a player may have joined as a guest before the GM got to them."""
    return any(
        seat.character_id == member.character.pk
        if seat.character_id and member.character
        else seat.name.casefold() == member.name.casefold()
        for seat in seats
    )
