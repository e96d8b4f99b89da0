"""The `random` bot, which needs nothing but the question."""

from random import Random
from typing import Any

from rulesets.engine.contract import Choice, Part, Pick, Question
from rulesets.engine.runner import AnySystem


def choose(system: AnySystem, state: Any, seat: str, question: Question, rng: Random) -> Choice:
    """Each part's picks are equally likely, so an action isn't favoured for its many targets."""
    choice: Choice = {}
    _fill(choice, question.parts, rng)
    return choice


def _fill(choice: Choice, parts: tuple[Part, ...], rng: Random) -> None:
    for part in parts:
        picks = [p for p in part.picks if not p.blocked and (not p.parts or _leads_on(p))]
        span = range(part.span[0], part.span[1] + 1) if part.span else ()
        drawn = int(rng.random() * (len(picks) + len(span)))
        if drawn < len(picks):
            choice[part.key] = picks[drawn].value
            _fill(choice, picks[drawn].parts, rng)
        else:
            choice[part.key] = span[drawn - len(picks)]


def _leads_on(pick: Pick) -> bool:
    """Whether every part under this pick can be answered."""
    return all(part.span or any(map(_leads_on, part.legal)) for part in pick.parts)
