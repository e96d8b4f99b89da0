"""Each special in a sentence or two, for a newcomer who taps it."""

from .options import StaminaOptions
from .specials import SPECIALS, Special


def glossary(options: StaminaOptions) -> dict[str, str]:
    strong = options.strong_from
    effects: dict[Special, str] = {
        "lucky_dodge": "When a blow would drop you to 0 HP, you take no damage.",
        "parry": f"When hit by a {strong - 1} or less, you take {options.effect('parry')}.",
        "riposte": f"When hit by a {strong} or more, you have {options.effect('riposte')}.",
        "blitz": f"When you win a round with a {strong} or more, you hit harder.",
        "suicide_run": "Declared with an attack: whoever loses the round deals damage too.",
        "feint": "Declared with your action: you win the round, whatever your rival picked.",
        "tactical": "After a reveal, the round is undone and you both pick again.",
        "force_of_will": "When a blow would drop you to 0 HP, you fight one more round.",
    }
    return {SPECIALS[key].name: f"{effect} {_terms(key)}" for key, effect in effects.items()} | {
        "Last round": "Only Force of Will holds this duelist up. They fall when the round ends."
    }


def _terms(special: Special) -> str:
    attribute = SPECIALS[special].attribute.replace("iq", "IQ")
    return f"One try in a duel, on a roll of {attribute}." if attribute else "Once in a duel."
