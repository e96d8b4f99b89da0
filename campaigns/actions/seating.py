"""Seating a party again, each in the hands that they were in."""

from collections.abc import Iterable
from typing import Any

from campaigns import party
from campaigns.models import Chapter, PartyMember
from encounters.actions.acting import acting
from encounters.actions.lobby import seat_hunter
from encounters.messaging.news import tell
from encounters.models import Holder, Seat
from encounters.models.notifications import Kind
from encounters.people import Person
from encounters.refusals import Refused, Stale
from encounters.table.locking import LockedTable
from encounters.table.parties import seatable
from encounters.table.seating import held_by, require_welcome
from encounters.table.viewers import Viewer
from rulesets.engine.contract import Illegal
from rulesets.engine.text import listed


def seat_member(viewer: Viewer, member_id: int) -> None:
    """One of the party who isn't in a chapter's lobby."""
    with acting(viewer) as table:
        table.require_gm()
        table.require_open()
        encounter, chapter = table.encounter, Chapter.objects.at(table.encounter)
        everyone = chapter.campaign.party.filter(ruleset=encounter.ruleset) if chapter else []
        member = next((member for member in everyone if member.pk == member_id), None)
        if member is None:
            raise Stale("They aren't in this campaign's party.")
        seated = party.recognise(party.strangers(encounter, table.seats), everyone)
        if member not in seated.values():
            _announce(table, [_seat(table, member)])


def seat_those_who_can(table: LockedTable, members: Iterable[PartyMember]) -> None:
    """The log says why any is left out."""
    seats = []
    for member in members:
        try:
            seats.append(_seat(table, member))
        except (Refused, Illegal) as why:
            table.notice(f"{member} isn't seated. {why}")
    if seats:
        _announce(table, seats)


def _seat(table: LockedTable, member: PartyMember) -> Seat:
    character, fields = member.character, _holder(table, member)
    if character is None:
        return seat_hunter(table, member.name, member.sheet, **fields)
    if character.is_retired or character.is_dead or character.needs_gm:
        raise Refused("A character who is retired, dead or an NPC can't join a party.")
    gm = table.viewer.person.user
    assert gm
    is_own_players = fields.get("user") == character.owner
    if is_own_players or seatable(table.encounter, gm).filter(pk=character.pk).exists():
        fields |= {"character": character, "colour": character.colour}
    return seat_hunter(table, character.name, character.sheet, **fields)


def _holder(table: LockedTable, member: PartyMember) -> dict[str, Any]:
    player = member.character.owner if member.character else member.user
    try:
        require_welcome(table.encounter, player)
    except Refused:  # Its sentence names the account, which a log's notice must not.
        raise Refused("The group has removed their player.") from None
    if member.holder in (Holder.GM, Holder.BOT):
        return {"holder": member.holder, "bot": member.bot}
    if not (member.user or member.guest_key):
        raise Refused("Their player has deleted their account.")
    return held_by(Person(member.user, member.guest_key))


def _announce(table: LockedTable, seats: list[Seat]) -> None:
    table.notice(f"The GM seats {listed([seat.name for seat in seats])}.")
    fight = table.encounter.system.nouns.fight
    for seat in seats:
        player = seat.character.owner_id if seat.character else seat.user_id
        text = f"{seat} has a seat at the next {fight}. Give it up if you can't come."
        tell(table, [player], Kind.CHANGED, text)
