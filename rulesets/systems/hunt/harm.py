"""Damage and debuffs: taking them, and what they do as turns go by."""

from collections.abc import Sequence

from rulesets.engine.contract import Table

from .sheets import DIE, Debuff
from .state import Combatant, HuntState

TAKEN_UP_TO = 500
TURNS: dict[Debuff, int] = {"petrifaction": 1, "blind": 1, "paralysis": 3}
WOUNDS: tuple[Debuff, ...] = ("poison", "bleed")


def can_carry(debuff: Debuff, *, aoe: bool) -> bool:
    return debuff != ("poison" if aoe else "blind")


def hurt(who: Combatant, damage: int, table: Table) -> None:
    if not who.is_standing:
        return
    who.hp -= damage
    if who.hp <= 0:
        who.fall()
        table.say("down", "{who} is down.", who=who.name)


def inflict(hunt: HuntState, who: Combatant, debuff: Debuff) -> None:
    turns = TURNS.get(debuff)
    if turns and who.name == hunt.now and hunt.acted:
        turns += 1  # The turn that is about to end doesn't count.
    who.debuffs[debuff] = turns


def resist(hunt: HuntState, struck: Sequence[Combatant], debuff: Debuff, table: Table) -> None:
    """Those who were hit and still stand roll against the debuff that the attack carried."""
    standing = [who for who in struck if who.is_standing]
    faces = table.roll_together([who.name for who in standing], DIE, f"resisting {debuff}")
    for who, face in zip(standing, faces, strict=True):
        if not who.is_standing:
            continue
        if face <= TAKEN_UP_TO:
            inflict(hunt, who, debuff)
            rule, sentence = f"{debuff}_taken", "{who} takes {debuff}: {face} is 500 or less."
        else:
            rule, sentence = f"{debuff}_resisted", "{who} resists {debuff}: {face} is over 500."
        table.say(rule, sentence, who=who.name, debuff=debuff, face=face)


def suffer_debuffs(who: Combatant, table: Table) -> None:
    """At the end of their own turn, wounds bite and timers run down."""
    for debuff in WOUNDS:
        if debuff in who.debuffs:
            table.say(debuff, "{who} takes 1 from {debuff}.", who=who.name, debuff=debuff, damage=1)
            hurt(who, 1, table)
    for debuff in TURNS:
        left = who.debuffs.get(debuff)
        if left == 1:
            del who.debuffs[debuff]
            table.say("worn_off", "{who}'s {debuff} wears off.", who=who.name, debuff=debuff)
        elif left:
            who.debuffs[debuff] = left - 1
