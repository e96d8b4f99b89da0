"""What a fight with a GM leaves behind: the blows for its recap, and what each seat takes away."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

DOWN = "down"  # the rule of an event in which `who` falls


class HpChange(NamedTuple):
    """A blow or a heal, on the deciding track."""

    whom: str
    gain: int | Fraction  # less than 0 for damage
    by: str | None = None  # blank for nobody, as with poison; None if the event doesn't say


class Level(Struct, frozen=True):
    """Where a track stands, and where it would have started."""

    now: int
    fresh: int

    @property
    def change(self) -> int:
        return self.now - self.fresh


class Carried(Struct, frozen=True, omit_defaults=True):
    """How a seat differs from a fresh one. Everything goes by the label that its card shows."""

    tracks: dict[str, Level] = {}
    # Each with what is left of it, or None if it lasts until it is lifted.
    conditions: dict[str, Annotated[int, Meta(ge=0)] | None] = {}

    def __bool__(self) -> bool:
        return bool(self.tracks or self.conditions)

    def __str__(self) -> str:
        """As in “5 of 8 HP, Poison”."""
        tracks = (
            f"{level.now} of {level.fresh} {label}" if level.change < 0 else f"{label} {level.now}"
            for label, level in self.tracks.items()
        )
        return ", ".join([*tracks, *self.conditions])

    def rested(self) -> "Carried":
        """Each track goes half way back, rounding towards fresh, and timed conditions run out."""
        tracks = {
            label: Level(level.fresh + left, level.fresh)
            for label, level in self.tracks.items()
            if (left := int(level.change / 2))
        }
        lasting = {label: left for label, left in self.conditions.items() if left is None}
        return Carried(tracks, dict(lasting))
