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
        if part.span:
            low, high = part.span
            if rng.random() * (high - low + 1 + len(part.legal)) < high - low + 1:
                choice[part.key] = rng.randint(low, high)
                continue
        # The legal picks are listed only if a blind draw misses them, which is quicker and as fair.
        pick = part.picks[int(rng.random() * len(part.picks))]
        if pick.blocked or (pick.parts and not _leads_on(pick)):
            picks = open_picks(part)
            pick = picks[int(rng.random() * len(picks))]
        choice[part.key] = pick.value
        if pick.parts:
            _fill(choice, pick.parts, rng)


def open_picks(part: Part) -> list[Pick]:
    return [p for p in part.picks if not p.blocked and (not p.parts or _leads_on(p))]


def _leads_on(pick: Pick) -> bool:
    """Whether every part under this pick can be answered."""
    return all(
        part.span or any(not p.blocked and _leads_on(p) for p in part.picks) for part in pick.parts
    )
