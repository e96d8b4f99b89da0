"""The log's format, as stored and as exported. A record holds all that is needed to show it."""

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from .contract import Card, Carried, Choice, Event, Result


class Setup(Struct, frozen=True):
    """All that a fight starts from."""

    ruleset: str
    version: int
    options: dict[str, Any]
    sheets: dict[str, dict[str, Any]]  # by seat, in seat order
    typed_rolls: bool = False
    sides: dict[str, str] | UnsetType = UNSET  # by seat, where players choose their teams
    rulebook: str | UnsetType = UNSET  # the file's text, if the system is one
    carried: dict[str, Carried] | UnsetType = UNSET  # by seat, from an earlier fight


class Interrupt(Struct, frozen=True, omit_defaults=True, tag="interrupt"):
    """Commands that a GM prepared. It stays out of the log until it fires."""

    number: int  # those due together fire in this order
    trigger: dict[str, Any]
    commands: list[dict[str, Any]]
    prepared_at: int = 0  # the prompt that was open, for one that came after the start


class Roll(Struct, frozen=True, omit_defaults=True, tag="roll"):
    seat: str
    sides: int
    faces: list[int]
    why: str
    typed: bool = False
    low: int = 1  # the number on the die's lowest face

    @property
    def dice(self) -> str:
        return dice_name(len(self.faces), self.sides, self.low)


def dice_name(count: int, sides: int, low: int = 1) -> str:
    """As in “2d6” and “0 to 10”."""
    return f"{count}d{sides}" if low == 1 else f"{low} to {low + sides - 1}"


class FreeRoll(Struct, frozen=True):
    """Dice that somebody rolled outside the rules."""

    seat: str
    dice: str
    label: str
    thrown: list[Roll]
    result: str


class FreeRolls(Struct, frozen=True):
    """Free rolls that were made together, with what proves them."""

    secret: str
    nonce: str
    rolls: list[FreeRoll]
    next_hash: str
    commitment: str = ""  # only for secret ones, whose nonce and rolls are the GM's alone


class Scene(Struct, frozen=True, tag="scene"):
    seats: tuple[str, ...]
    in_order: bool = False
    most_posts: int = 0


Line: TypeAlias = Event | Roll | Scene | Interrupt
Cards: TypeAlias = list[Card]

# A standing order counts as its player's own answer, so that it stays private.
Hand: TypeAlias = Literal["player", "gm", "bot", "default"]


class Answer(Struct, frozen=True):
    """A choice, with what opens its commitment."""

    seat: str
    choice: Choice
    label: str
    nonce: str
    salt: str
    commitment: str
    by: Hand = "player"


class _Record(Struct, frozen=True, tag_field="kind", tag=str.lower):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Opened(_Record, frozen=True):
    """The table was made, and committed to the secret of prompt 0."""

    next_hash: str
    roll_hash: str | UnsetType = UNSET  # of the first free roll's secret


class Sealed(_Record, frozen=True):
    prompt: int
    seat: str
    commitment: str


class Step(_Record, frozen=True, kw_only=True):
    """A prompt closed: its secret is out, the fight has moved on, and the next prompt is open."""

    prompt: int
    secret: str
    nonces: list[str]
    lines: list[Line]
    cards: Cards
    board: Event | None
    result: Result | None
    next_hash: str


class Began(Step, frozen=True):
    setup: Setup


class Answered(Step, frozen=True):
    answers: list[Answer]


class Commanded(Step, frozen=True):
    command: dict[str, Any]
    reason: str = ""


class Undone(Step, frozen=True):
    """The fight stands again as it did after the entry whose sequence is `back_to`."""

    back_to: int
    reason: str = ""


class Notice(_Record, frozen=True):
    """A matter of the table rather than the rules, such as a seat changing hands."""

    text: str
    free: FreeRolls | UnsetType = UNSET


class Posted(_Record, frozen=True):
    """A post stands here. Its words are kept apart, since they can be edited or hidden."""


Record: TypeAlias = Opened | Sealed | Began | Answered | Commanded | Undone | Notice | Posted
