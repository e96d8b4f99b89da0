"""How a system describes a seat, so that shared templates can draw any system."""

from msgspec import Struct

GONE = "Gone"  # the tag of a seat that has left a fight which goes on
LEFT_THE_HUNT = "Left the hunt"  # the same, in a hunt's words
BENCHED = "Benched"  # and of one that is set aside, with no part in the scenes or the result


class Bar(Struct, frozen=True, omit_defaults=True):
    label: str
    value: int
    maximum: int
    word: str = ""  # if set, players see this word and never the numbers


class Card(Struct, frozen=True, omit_defaults=True):
    seat: str
    bars: tuple[Bar, ...]
    numbers: tuple[tuple[str, str], ...] = ()  # (label, figure)
    tags: tuple[str, ...] = ()
    subtitle: str = ""
    side: str = ""  # seats of one side are drawn together
    down: bool = False

    @property
    def has_left(self) -> bool:
        return GONE in self.tags or LEFT_THE_HUNT in self.tags
