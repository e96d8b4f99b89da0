from django.db import models
from msgspec import Struct

from .encounters import Encounter
from .fields import StructField

ANY_FOE = ""  # stands for a seat's name, in a roll that the GM made for whichever foe is up


class HeldRoll(Struct, kw_only=True, omit_defaults=True):
    """One that the GM has entered, and that the rules haven't yet asked for."""

    number: int  # by which a form names it
    who: str  # as the game printed it
    face: int
    seat: str | None = None  # none until the name is matched
    span: tuple[int, int] | None = None
    key: str = ""  # the same for the same line of chat; empty if it was typed
    is_wanted: bool = False  # the GM has said that it counts, though its seat rolled twice
    is_accepted: bool = False  # and this, though it is of another die
    turn: int = 0  # at which its seat was first asked for something; it lapses after that


class Counted(Struct, array_like=True):
    """A line of chat that has been dealt with."""

    key: str
    round: int
    sequence: int  # the entry that it went into, so that an undo lets it count again


class Score(Struct, kw_only=True):
    held: list[HeldRoll] = []
    counted: list[Counted] = []
    names: dict[str, str] = {}  # the seats that the GM has matched with names in the game
    entered: int = 0  # how many rolls, which numbers the next
    report: list[str] = []  # what was made of the last entry
    prompt: int = 0  # at which that was left, and until which it is shown


class ScoreSheet(models.Model):
    """What a GM's roll box remembers. Change it only under the table's lock."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, primary_key=True)
    score = StructField(shape="encounters.models.scores.Score", default=Score)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The rolls entered at table {self.pk}"
