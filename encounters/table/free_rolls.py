"""Dice that no rule asked for. The caller has checked who is asking.

They have secrets of their own, since publishing the fight's would give its next dice away.
"""

from collections.abc import Iterable

from rulesets.engine import dice
from rulesets.engine.log import FreeRolls, Notice
from rulesets.engine.text import free_rolls_text
from rulesets.rulebooks.formulas import free

from .locking import LockedTable


def throw(
    table: LockedTable,
    wanted: Iterable[tuple[str, str, str]],
    nonce: str,
    *,
    is_secret: bool = False,
) -> None:
    """Log these rolls, each given as who rolls, the dice and a label."""
    encounter, nonce = table.encounter, nonce or dice.new_secret()
    secret = encounter.roll_secret or dice.new_secret()  # An older table promised none.
    encounter.roll_secret = dice.new_secret()
    faces = dice.FairDice(secret, [nonce])
    rolls = [free.roll(*each, faces) for each in wanted]
    made = FreeRolls(
        secret=secret,
        nonce=nonce,
        rolls=rolls,
        next_hash=dice.fingerprint(encounter.roll_secret),
        commitment=dice.roll_commitment(rolls, nonce) if is_secret else "",
    )
    table.append(Notice(free_rolls_text(made), made))
