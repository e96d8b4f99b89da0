"""What a Stamina duelist is asked, and the standing orders that answer for them."""

from functools import lru_cache

from rulesets.engine.contract import Choice, Part, Pick, Question

from .saves import attribute_for, target_for
from .sheet import DECLARED, SPECIALS, Special, StaminaSheet
from .state import ACTIONS, DEFEND, Fencer, Move


def action_question(fencer: Fencer) -> Question:
    return _action_question(fencer.stamina, fencer.sheet.specials, *fencer.unspent)


@lru_cache(maxsize=4096)
def _action_question(stamina: int, specials: tuple[Special, ...], *unspent: Special) -> Question:
    actions = tuple(_action(number, stamina) for number in ACTIONS)
    declarations = [
        Pick(
            special,
            SPECIALS[special].name,
            f"{SPECIALS[special].attribute} roll: {SPECIALS[special].effect}",
            blocked="" if special in unspent else "already spent",
        )
        for special in DECLARED
        if special in specials
    ]
    return Question(
        "action",
        "Pick your action in secret.",
        (
            Part("action", "Action", actions),
            Part("declare", "Declare", (Pick(None, "No declaration"), *declarations), default=None),
        ),
        fallback={"action": DEFEND},
    )


def _action(number: int, stamina: int) -> Pick:
    label = f"{ACTIONS[number]} ({number})"
    if number == DEFEND:
        return Pick(number, label, "regains stamina")
    blocked = f"needs {number} stamina" if number > stamina else ""
    return Pick(number, label, f"{number} stamina", blocked)


def offer(special: Special, move: Move, other: Move, level: int) -> Question:
    has_roll = SPECIALS[special].attribute
    needs = target_for(level) - attribute_for(move.fencer, special) if has_roll else None
    return _offer(special, needs, move.power - other.power, move.damage, other.damage)


@lru_cache(maxsize=4096)
def _offer(special: Special, needs: int | None, lead: int, taking: int, dealing: int) -> Question:
    name, effect = SPECIALS[special].name, SPECIALS[special].effect
    roll = "no roll" if needs is None else f"roll {max(needs, 4)}+"  # 1 and 2 always fails
    picks = (Pick(True, f"Use {name}", f"{roll}: {effect}"), Pick(False, f"Keep {name}"))
    return Question(
        special,
        f"{_stakes(taking, dealing)} Use {name}?",
        (Part("use", name, picks),),
        verb="Answer",
        fallback={"use": False},
        facts={
            "won": lead > 0,
            "lost": lead < 0,
            "damage": taking,
            "dealing": dealing,
            "needs": needs,
        },
    )


def _stakes(taking: int, dealing: int) -> str:
    if taking and dealing:
        return f"You are about to deal {dealing} and take {taking}."
    if taking:
        return f"You are about to take {taking}."
    return f"You are about to deal {dealing}." if dealing else "Nobody is about to be hurt."


def standing_orders(sheet: StaminaSheet) -> tuple[Part, ...]:
    return tuple(_order(special) for special in sheet.specials if special not in DECLARED)


def _order(special: Special) -> Part:
    picks = [Pick("ask", "Ask me"), Pick("always", "Always use it"), Pick("never", "Never use it")]
    if special == "tactical":
        picks.insert(1, Pick("losing", "Ask only when I lose a round"))
    return Part(special, SPECIALS[special].name, tuple(picks), default="ask")


def follow(orders: Choice, question: Question) -> Choice | None:
    match orders.get(question.topic):
        case "always":
            return {"use": True}
        case "never":
            return {"use": False}
        case "losing" if not question.facts["lost"]:
            return {"use": False}
    return None
