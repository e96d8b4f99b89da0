"""Finds the seat that a command names, or says why it won't do."""

from rulesets.engine.contract import Illegal

from .state import MOST_SEATS, Combatant, Hunter, HuntState, Monster


def present(hunt: HuntState, name: str) -> Hunter | Monster:
    who = hunt.named(name)
    if who.gone:
        raise Illegal(f"{name} has left the hunt.")
    return who


def hunter(hunt: HuntState, name: str) -> Hunter:
    who = present(hunt, name)
    if not isinstance(who, Hunter):
        raise Illegal(f"{name} is a monster, not a hunter.")
    return who


def monster(hunt: HuntState, name: str) -> Monster:
    who = present(hunt, name)
    if not isinstance(who, Monster):
        raise Illegal(f"{name} is a hunter, not a monster.")
    return who


def check_standing(who: Combatant) -> None:
    if not who.is_standing:
        raise Illegal(f"{who.name} is {'benched' if who.hp else 'down'}.")


def check_room(hunt: HuntState, name: str) -> None:
    if not name.strip():
        raise Illegal("A newcomer needs a name.")
    if any(who.name.casefold() == name.casefold() for who in hunt.order):
        raise Illegal(f"The name {name} is taken at this table.")
    if sum(not who.gone for who in hunt.order) >= MOST_SEATS:
        raise Illegal(f"This table is full: it holds {MOST_SEATS} seats.")
