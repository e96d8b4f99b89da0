"""A seat's card as it is drawn."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from django.urls import reverse
from msgspec import Struct, structs

from encounters.models import Character, Seat
from rulesets.engine.contract import Bar, Card
from rulesets.engine.runner import AnySystem


@dataclass(frozen=True)
class Tools:
    """What a GM can do from a card, besides opening its powers."""

    code: str  # the table's
    can_skip: bool = False
    act_for: str = ""  # the words for answering its question, if they may


class Face(Struct, frozen=True):
    """All that a card's template is given. So equal faces look alike, and one drawing serves."""

    card: Card
    lead: Bar | None = None  # of the track that decides the fight
    colour: str = ""
    portrait: str = ""
    played_by: str = ""
    is_bot: bool = False
    team: str = ""
    # The rest is shown only at the live table.
    seat_id: int | None = None
    is_own: bool = False
    is_awaited: bool = False
    is_writing: bool = False
    commitment: str = ""
    tools: Tools | None = None
    meanings: tuple[str, ...] = ()  # of the card's tags, in sparring

    @property
    def other_bars(self) -> list[Bar]:
        return [bar for bar in self.card.bars if bar is not self.lead]


def face_of(card: Card, seat: Seat | None, system: AnySystem) -> Face:
    lead, track = system.deciding_bar(card), system.deciding_track
    if lead is None and (figure := dict(card.numbers).get(track)):
        # A score decides this fight, so it takes the bar's place beside the name.
        lead = Bar(track, 0, 0, figure)
        card = structs.replace(card, numbers=tuple(n for n in card.numbers if n[0] != track))
    if seat is None:
        return Face(card, lead)
    portrait = portrait_url(seat.character)
    return Face(card, lead, seat.colour, portrait, seat.played_by, bool(seat.bot), seat.side)


def portrait_url(character: Character | None) -> str:
    if not character or not character.portrait:
        return ""
    return reverse("portrait", args=[PurePosixPath(character.portrait.name or "").stem])
