"""Who is seated when somebody tries a rulebook among bots."""

from contextlib import suppress
from functools import lru_cache
from random import Random

from rulesets.engine.contract import Choice, Fault, Illegal, Question, Sheet
from rulesets.rulebooks import RulebookSystem

from .bots import chance
from .bots.effort import Effort, Spent
from .tables import QuickTable

MOST_PLAYERS = 4  # unless the rules need more
_FIGHTS, _EFFORT = 16, 2_000  # with each foe
_MOST_FOES = 4  # that are tried
_MOST_ROUNDS = 20  # on average, in a fight that is short enough for a lesson


def line_up(system: RulebookSystem, foe: str = "") -> dict[str, Sheet]:
    """The players, and then this foe or else a middling one, if it is a party's rulebook."""
    usual = system.usual_seats().items()
    players = [seat for seat in usual if not system.is_npc(seat[1])]
    foes = [(foe, system.npcs[foe])] if foe else [s for s in usual if system.is_npc(s[1])]
    return dict(players[: max(system.least_players, MOST_PLAYERS)] + foes)


@lru_cache(maxsize=64)
def fairest_foe(system: RulebookSystem) -> str:
    """Whichever makes a short fight that is nearest to even. Blank if none does better."""
    foes = list(system.npcs)
    start = max(min(len(foes) // 2 - 1, len(foes) - _MOST_FOES), 0)
    unevenness = {}
    for foe in foes[start:][:_MOST_FOES]:
        with suppress(Spent, Fault, Illegal):  # A real fight reports the fault.
            won, rounds = _at_random(system, line_up(system, foe))
            if rounds <= _MOST_ROUNDS and won:
                unevenness[foe] = abs(won - 0.5)
    # Of equals, the stronger.
    return min(reversed(unevenness), key=unevenness.__getitem__, default="")


def _at_random(system: RulebookSystem, sheets: dict[str, Sheet]) -> tuple[float, float]:
    """The share of fights that the first seat wins, and their mean length in rounds."""
    rng, effort, won, rounds = Random(0), Effort(_EFFORT), 0, 0

    def answer(seat: str, question: Question) -> Choice:
        effort.question(state)
        return chance.choose(system, state, seat, question, rng)

    table = QuickTable(rng, answer)
    for _ in range(_FIGHTS):
        state = system.start(system.options_type(), sheets)
        while not state.result:
            effort.turn(state)
            system.turn(state, table)
        won += next(iter(sheets)) in state.result.winners
        rounds += state.round
    return won / _FIGHTS, rounds / _FIGHTS
