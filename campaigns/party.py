"""Which member of a party a seat is, and what each brings to the next chapter."""

import re
from collections.abc import Callable, Iterable, Sequence

from django.db.models import QuerySet

from encounters.models import Encounter, Holder, Seat
from encounters.models.loans import Loan
from rulesets.engine.contract import Carried

from .models import Attendance, Campaign, Carries, Chapter, PartyMember


def with_awards(party: QuerySet[PartyMember]) -> QuerySet[PartyMember]:
    """So that a list of them, with what each holds, takes two queries."""
    return party.select_related("user").prefetch_related("awards")


def strangers(encounter: Encounter, seats: Iterable[Seat]) -> dict[Seat, PartyMember]:
    """An unsaved member for each of the party's seats. One that is lent out is its lender's."""
    system, found = encounter.system, {}
    loans = {loan.seat_id: loan for loan in Loan.objects.filter(seat__encounter=encounter)}
    for seat in seats:
        if seat.sheet is None or system.is_npc(system.read_sheet(seat.sheet)):
            continue
        whose: Seat | Loan = loans.get(seat.pk, seat)
        holder = Holder.ACCOUNT if whose.user_id else Holder.GUEST if whose.guest_key else None
        found[seat] = PartyMember(
            name=seat.name,
            ruleset=encounter.ruleset,
            sheet=seat.sheet,
            holder=holder or seat.holder,
            bot="" if holder else seat.bot,
            character_id=whose.character_id,
            user_id=whose.user_id,
            guest_key=whose.guest_key,
        )
    return found


def _has_same_character(seen: PartyMember, known: PartyMember) -> bool:
    return seen.character_id is not None and seen.character_id == known.character_id


def _has_same_player(seen: PartyMember, known: PartyMember) -> bool:
    """And name, but for the 2 that a table adds when two have it."""
    players = {(each.user_id, each.guest_key) for each in (seen, known)}
    names = {re.sub(r" \d+$", "", each.name.casefold()) for each in (seen, known)}
    return len(players) == len(names) == 1 and players != {(None, "")}


def _is_named_by_gm(seen: PartyMember, known: PartyMember) -> bool:
    """A GM can stand in for anyone by name. A player can't take a history by typing its name."""
    return (
        seen.holder in (Holder.GM, Holder.BOT)
        and not (seen.character_id and known.character_id)
        and seen.name.casefold() == known.name.casefold()
    )


_LIKENESSES: Sequence[Callable[[PartyMember, PartyMember], bool]] = (
    _has_same_character,
    _has_same_player,
    _is_named_by_gm,
)


def recognise(
    seen: dict[Seat, PartyMember], party: Iterable[PartyMember]
) -> dict[Seat, PartyMember]:
    """Those of these `strangers` who are in the party already, by the surest likeness first."""
    left, found = list(party), dict[Seat, PartyMember]()
    for is_like in _LIKENESSES:
        for seat, stranger in seen.items():
            alike = (m for m in left if m.ruleset == stranger.ruleset and is_like(stranger, m))
            if seat not in found and (member := next(alike, None)):
                found[seat] = member
                left.remove(member)
    return found


def brought(
    campaign: Campaign, chapters: Sequence[Chapter], members: Iterable[PartyMember]
) -> dict[int, Carried]:
    """By member's id, what they left their last chapter with, after any rests since."""
    if campaign.carries == Carries.NOTHING:
        return {}
    ended = [chapter.pk for chapter in chapters if chapter.encounter.is_finished]
    attended = Attendance.objects.counted().filter(member__in=members, chapter__in=ended)
    last = {each.member_id: each for each in attended.exclude(left_with=None)}
    found = {}
    for pk, attendance in last.items():
        carried: Carried = attendance.left_with
        if campaign.carries == Carries.RESTED:
            for _ in ended[ended.index(attendance.chapter_id) :]:  # one more for each missed
                carried = carried.rested()
        found[pk] = carried
    return found
