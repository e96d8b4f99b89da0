"""The `easy` and `medium` bots: the expert, with its mind elsewhere for some of its moves."""

from random import Random
from typing import Any

from rulesets.engine.contract import Choice, Question
from rulesets.engine.runner import AnySystem

from . import chance
from .expert import expert_of
from .lead import leads

_MEDIUM_CARE = 0.65  # the share of its moves that are the expert's
_EASY_CARE_IN_A_PARTY, _MEDIUM_CARE_IN_A_PARTY = 0.5, 0.8  # where others depend on it
_KEENNESS = 2.0  # how fast the easy bot's care grows as it falls behind
_MOST_EASY_CARE = 0.5
_TRIES = 3


def easy(system: AnySystem, state: Any, seat: str, question: Question, rng: Random) -> Choice:
    """It rallies when behind and eases off when ahead, which keeps a newcomer's duel close."""
    if system.npcs:
        return _with_care(_EASY_CARE_IN_A_PARTY, system, state, seat, question, rng)
    lead = leads(system, state)[seat]
    if lead <= 0:
        care = min(-lead * _KEENNESS, _MOST_EASY_CARE)
        return _with_care(care, system, state, seat, question, rng)
    best = expert_of(system)(system, state, seat, question, rng)
    others = (chance.choose(system, state, seat, question, rng) for _ in range(_TRIES))
    return next((choice for choice in others if choice != best), best)


def medium(system: AnySystem, state: Any, seat: str, question: Question, rng: Random) -> Choice:
    care = _MEDIUM_CARE_IN_A_PARTY if system.npcs else _MEDIUM_CARE
    return _with_care(care, system, state, seat, question, rng)


def _with_care(
    care: float, system: AnySystem, state: Any, seat: str, question: Question, rng: Random
) -> Choice:
    bot = expert_of(system) if rng.random() < care else chance.choose
    return bot(system, state, seat, question, rng)
