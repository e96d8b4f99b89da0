"""The `expert` bot, which answers at once. The three levels are all built on it."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from rulesets.engine.contract import Choice, Question
from rulesets.engine.runner import AnySystem
from rulesets.rulebooks import RulebookSystem

from . import chance, cinematic, clash, habits, hunt, parity, stamina

# Given the system, the state, a seat, its question and a generator: a choice with every part
# filled in. It changes none of them but the generator.
Bot: TypeAlias = Callable[[AnySystem, Any, str, Question, Random], Choice]

_HAND_MADE: dict[str, Bot] = {
    "cinematic": cinematic.choose,
    "clash": clash.choose,
    "hunt": hunt.choose,
    "parity": parity.choose,
    "stamina": stamina.choose,
}


def expert_of(system: AnySystem) -> Bot:
    if isinstance(system, RulebookSystem):
        return habits.choose
    return _HAND_MADE.get(system.key, chance.choose)
