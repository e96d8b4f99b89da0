"""What players see of a hunt: a card for each seat, and whose turn it is."""

from rulesets.engine.contract import BENCHED, LEFT_THE_HUNT, Bar, Card, Event

from .names import label
from .state import Combatant, Hunter, HuntState, Monster


def card(hunt: HuntState, who: Hunter | Monster) -> Card:
    numbers: tuple[tuple[str, str], ...]
    if isinstance(who, Hunter):
        side, subtitle, word = "Hunters", who.sheet.label, ""
        numbers = (("Enmity", str(who.enmity)),)
    else:
        side, subtitle, word = "Monsters", "Monster", condition(who) if hunt.hides_hp else ""
        bonuses = (("Rolls", who.roll_bonus), ("Damage", who.damage_bonus))
        numbers = tuple((label, f"{bonus:+}") for label, bonus in bonuses if bonus)
    bars = (Bar("HP", who.hp, who.max_hp, word),)
    return Card(who.name, bars, numbers, tags(who), subtitle, side, down=who.gone or not who.hp)


def condition(who: Combatant) -> str:
    if not who.hp:
        return "down"
    if who.hp * 100 <= who.max_hp * who.options.near_death_percent:
        return "near death"
    if who.hp * 100 <= who.max_hp * who.options.bloodied_percent:
        return "bloodied"
    return "wounded" if who.hp < who.max_hp else "unhurt"


def tags(who: Combatant) -> tuple[str, ...]:
    if who.gone:
        return (LEFT_THE_HUNT,)
    marks = {
        "Dodging": who.dodging,
        "Owes a turn": who.owes_turn,
        "To be skipped": who.skipped,
        BENCHED: who.benched,
    }
    if isinstance(who, Hunter):
        marks["Out of mana"] = who.manaless_turns > 0
        if who.potent_spent:
            marks[_potents(who)] = True
        marks["Out of range"] = not who.in_range
    debuffs = (timed(label(name), who.debuffs[name]) for name, _ in who.ailments)
    return (*debuffs, *(mark for mark, holds in marks.items() if holds))


def _potents(who: Hunter) -> str:
    if left := who.potents_left:
        return f"{left} potent heal{'' if left == 1 else 's'} left"
    return "Potent heal spent" if who.potent_spent == 1 else "Potent heals spent"


def timed(label: str, turns: int | None) -> str:
    return f"{label} ({turns} turn{'' if turns == 1 else 's'})" if turns else label


def coming(hunt: HuntState) -> list[str]:
    """Everyone standing, once each, in the order of the next turn that they will really take."""
    standing = {who.name: who for who in hunt.order if who.is_standing}
    losing = {name for name, who in standing.items() if hunt.why_turn_is_lost(who)}
    if hunt.now and not hunt.interrupting:
        losing.discard(hunt.now)
    names: dict[str, None] = {}
    for name in (*hunt.waiting, *standing, *standing):
        if name in losing:
            losing.remove(name)
        elif name in standing:
            names[name] = None
    return list(names)


def turn_order(hunt: HuntState) -> Event:
    if hunt.result or not hunt.begun:
        text = "The hunt is over." if hunt.result else "Everyone rolls for initiative."
        return Event("turn_order", text, {"now": None, "coming": []})
    names = coming(hunt)
    if hunt.now:
        text = f"It is {hunt.now}'s turn."
    elif hunt.is_sealed and not hunt.interrupting:
        text = "Everyone seals an action."
    else:
        text = "An interrupt is under way."
    if names:
        text += f" {names[0]} is next." if hunt.now else f" {names[0]} acts first."
    return Event("turn_order", text, {"now": hunt.now, "coming": names})
