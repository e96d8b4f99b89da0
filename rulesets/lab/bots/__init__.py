"""Bots answer questions. They get the state, which never holds an unrevealed choice."""

from random import Random
from typing import Any

from rulesets.engine.contract import Choice, Illegal, Question
from rulesets.engine.contract.reading import did_you_mean
from rulesets.engine.runner import TYPED_ROLL, AnySystem
from rulesets.engine.text import listed

from . import chance, gentle
from .expert import Bot as Bot
from .expert import expert_of

HARD = "hard"
LEVELS = ("easy", "medium", HARD)
BOTS = ("random", "expert", *LEVELS)
LABELS = {
    "easy": "Easy: a newcomer can beat it",
    "medium": "Medium: good, but it slips",
    "expert": "Expert: quick, by rules of thumb",
    HARD: "Hard: thinks every move through",
    "random": "Random: picks anything legal",
}


def bot_for(name: str, system: AnySystem) -> Bot:
    """A state alone isn't enough to think ahead from, so for `hard` this is its first thought.

    `hard.choose` takes the whole fight.
    """
    if name not in BOTS:
        raise Illegal(
            f"There is no bot called “{name}”: there are {listed(BOTS)}." + did_you_mean(name, BOTS)
        )
    others: dict[str, Bot] = {"random": chance.choose, "easy": gentle.easy, "medium": gentle.medium}
    return others.get(name) or expert_of(system)


def choose(
    bot: str, system: AnySystem, state: Any, seat: str, question: Question, rng: Random
) -> Choice:
    """The named bot's answer. It leaves typed rolls to the table's own dice."""
    if question.topic == TYPED_ROLL:
        return question.safe_choice()
    return bot_for(bot, system)(system, state, seat, question, rng)
