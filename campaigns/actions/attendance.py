"""Keeping who came to a chapter, and how they left it. The caller holds the campaign's lock."""

from collections.abc import Iterable

from campaigns import party
from campaigns.models import Attendance, Chapter, PartyMember
from encounters.models import Encounter, Holder, Seat
from rulesets.engine.contract import Carried, State


def take(chapter: Chapter, encounter: Encounter, seats: Iterable[Seat]) -> dict[Seat, PartyMember]:
    """Whoever is new joins the party, and whoever had been taken out of it is back."""
    seen = party.strangers(encounter, seats)
    chapter.attendance.filter(seat__in=list(seen)).delete()  # an admission that was undone
    everyone = list(chapter.campaign.party.all())
    here = set(chapter.attendance.counted().values_list("member", flat=True))
    known = party.recognise(seen, [member for member in everyone if member.pk not in here])
    characters = {member.character_id for member in everyone}
    members = {}
    for seat, stranger in seen.items():
        member = members[seat] = known.get(seat, stranger)
        character_id = stranger.character_id
        if member is stranger and character_id in characters:
            member.character_id = None  # One character has two seats.
        elif character_id and character_id not in characters:
            member.character_id = character_id
        characters.add(character_id)
        _catch_up(member, stranger)
        member.campaign, member.is_in_party = chapter.campaign, True
        member.save()
    Attendance.objects.bulk_create(
        Attendance(chapter=chapter, member=member, seat=seat) for seat, member in members.items()
    )
    return members


def _catch_up(member: PartyMember, stranger: PartyMember) -> None:
    """A GM who stands in by name for a week doesn't become their player."""
    is_stand_in = not stranger.character_id and stranger.holder in (Holder.GM, Holder.BOT)
    if not (is_stand_in and (member.user_id or member.guest_key)):
        member.name, member.sheet = stranger.name, stranger.sheet
        member.holder, member.bot = stranger.holder, stranger.bot
        member.user_id, member.guest_key = stranger.user_id, stranger.guest_key


def see_off(chapter: Chapter, encounter: Encounter, state: State) -> None:
    """Keep what each leaves with, whatever carries over today: the GM can change that."""
    carried = encounter.system.carried_from(state)
    rows = list(chapter.attendance.select_related("seat"))
    for row in rows:
        row.left_with = carried.get(row.seat.name, Carried())
    Attendance.objects.bulk_update(rows, ["left_with"])
