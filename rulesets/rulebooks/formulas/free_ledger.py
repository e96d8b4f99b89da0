"""The part of checking a log that goes through its free rolls."""

from rulesets.engine import dice
from rulesets.engine.contract import Illegal
from rulesets.engine.log import FreeRolls, Notice, Opened, Record
from rulesets.engine.text import free_roll_text, free_rolls_text

from . import free


class FreeLedger:
    """Takes a log's records in order, and raises `Illegal` at one that doesn't hold."""

    def __init__(self) -> None:
        self.checked = self.unchecked = 0
        self._promised = ""

    def add(self, record: Record) -> None:
        if isinstance(record, Opened):
            self._promised = record.roll_hash or ""
        if not (isinstance(record, Notice) and record.free):
            return
        made = record.free
        if self._promised not in ("", dice.fingerprint(made.secret)):
            raise Illegal("Its secret isn't the one whose hash was shown beforehand.")
        if record.text != free_rolls_text(made):
            raise Illegal("Its text isn't what was rolled.")
        _roll_again(made)
        if self._promised and made.rolls:
            self.checked += len(made.rolls)
        else:
            self.unchecked += len(made.rolls) or 1
        self._promised = made.next_hash


def _roll_again(made: FreeRolls) -> None:
    if made.rolls and made.commitment not in ("", dice.roll_commitment(made.rolls, made.nonce)):
        raise Illegal("It isn't the secret roll that everyone saw the commitment of.")
    faces = dice.FairDice(made.secret, [made.nonce])
    for logged in made.rolls:
        if logged != (due := free.roll(logged.seat, logged.dice, logged.label, faces)):
            raise Illegal(f"The secret and the nonce give “{free_roll_text(due):.400}”")
