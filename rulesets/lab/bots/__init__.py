"""Bots answer questions. They get the state, which never holds an unrevealed choice."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from rulesets.engine.contract import Choice, Illegal, Question
from rulesets.engine.contract.reading import did_you_mean
from rulesets.engine.runner import TYPED_ROLL, AnySystem

from . import chance, cinematic, clash, hunt, parity, stamina

# Given the system, the state, a seat, its question and a generator: a choice with every part
# filled in. It changes none of them but the generator.
Bot: TypeAlias = Callable[[AnySystem, Any, str, Question, Random], Choice]

BOTS = ("random", "expert")

_EXPERTS: dict[str, Bot] = {
    "cinematic": cinematic.choose,
    "clash": clash.choose,
    "hunt": hunt.choose,
    "parity": parity.choose,
    "stamina": stamina.choose,
}


def bot_for(name: str, system: AnySystem) -> Bot:
    if name not in BOTS:
        raise Illegal(
            f"There is no bot called “{name}”: there are {' and '.join(BOTS)}."
            + did_you_mean(name, BOTS)
        )
    return _EXPERTS.get(system.key, chance.choose) if name == "expert" else chance.choose


def choose(
    bot: str, system: AnySystem, state: Any, seat: str, question: Question, rng: Random
) -> Choice:
    """The named bot's answer. It leaves typed rolls to the table's own dice."""
    if question.topic == TYPED_ROLL:
        return question.safe_choice()
    return bot_for(bot, system)(system, state, seat, question, rng)
