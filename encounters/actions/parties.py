"""A GM seating a party to run for it, and a player taking their character back."""

from collections import defaultdict
from collections.abc import Iterable

from encounters.messaging.news import tell
from encounters.models import Character, Holder, Seat
from encounters.models.notifications import Kind
from encounters.refusals import NotAllowed, Refused
from encounters.table.locking import LockedTable
from encounters.table.parties import Member, is_seated, seatable
from encounters.table.viewers import Viewer
from rulesets.engine.text import listed

from .acting import acting
from .characters import sheet_at
from .handovers import reclaim
from .lobby import seat_hunter


def seat_characters(viewer: Viewer, characters: Iterable[Character]) -> list[Seat]:
    return seat_party(viewer, map(Member.of, characters))


def seat_party(viewer: Viewer, party: Iterable[Member]) -> list[Seat]:
    """All or none, as seats that the GM runs. Whoever has a seat already is passed over."""
    with acting(viewer) as table:
        table.require_gm()
        table.require_open()
        if table.encounter.system.starts_by_challenge:
            raise Refused("A duel has no lobby.")
        members, seats = list(party), []
        _require_seatable(table, [member.character for member in members if member.character])
        for member in members:
            if not is_seated(member, table.seats):
                seats.append(_seat(table, member))
        if seats:
            table.notice(f"The GM seats {listed([seat.name for seat in seats])}.")
            _tell_owners(table, seats)
    return seats


def take_over(viewer: Viewer, seat_id: int) -> None:
    """Play one's own character, which the GM has been running."""
    with acting(viewer) as table:
        reclaim(table, table.seat(seat_id))


def _require_seatable(table: LockedTable, characters: list[Character]) -> None:
    gm = table.viewer.person.user
    assert gm
    allowed = seatable(table.encounter, gm).in_bulk([character.pk for character in characters])
    for character in characters:
        if character.pk not in allowed:
            raise NotAllowed(
                f"{character} can't be seated. A GM seats their own characters and their group's, "
                "if those are made for this system and neither dead nor retired."
            )


def _seat(table: LockedTable, member: Member) -> Seat:
    colour = {"colour": member.character.colour} if member.character else {}
    played = {"holder": Holder.BOT if member.bot else Holder.GM, "bot": member.bot}
    sheet = sheet_at(table, member.character) if member.character else member.sheet
    return seat_hunter(table, member.name, sheet, character=member.character, **colour, **played)


def _tell_owners(table: LockedTable, seats: list[Seat]) -> None:
    names = defaultdict(list)
    for seat in seats:
        if seat.character:
            names[seat.character.owner_id].append(seat.name)
    for owner, theirs in names.items():
        text = (
            f"The GM has seated {listed(theirs)}, and will play for you. The result goes on the "
            "record. At the table you can take over, or withdraw before it starts."
        )
        tell(table, [owner], Kind.CHANGED, text)
