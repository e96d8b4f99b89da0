"""A matchup's odds: exact where they can be, and otherwise simulated."""

from typing import Literal

from msgspec import Struct

from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem

from .exact import BUDGET, NotExact, exact_chances
from .simulation import Experiment, chunks, empty_tally
from .tally import Tally

FIGHTS = 10_000  # good to a point either way
MOST_TURNS = 500_000  # long fights stop the simulation sooner
CHUNK = 5  # small, since the budget is checked only between chunks


class Odds(Struct, frozen=True):
    method: Literal["exact", "simulated"]
    win: dict[str, float]
    draw: float
    unfinished: float
    reason: str = ""  # why they aren't exact
    tally: Tally | None = None  # the fights behind simulated odds


def odds(
    system: AnySystem,
    setup: Setup,
    *,
    budget: int = BUDGET,
    fights: int = FIGHTS,
    most_turns: int = MOST_TURNS,
    seed: int = 0,
) -> Odds:
    """Simulated fights are between experts. The same arguments give the same odds."""
    try:
        chances = exact_chances(system, setup, budget)
    except NotExact as error:
        reason = str(error)
    else:
        win = {
            seat: sum((p for winners, p in chances.items() if seat in (winners or ())), 0.0)
            for seat in setup.sheets
        }
        return Odds("exact", win, chances.get((), 0.0), chances.get(None, 0.0))
    tally = simulate_within(system, Experiment(setup, seed=seed), fights, most_turns)
    win = {seat: tally.win(seat).share for seat in setup.sheets}
    return Odds("simulated", win, tally.draw.share, tally.unfinished.share, reason, tally)


def simulate_within(
    system: AnySystem, experiment: Experiment, fights: int, most_turns: int
) -> Tally:
    """That many fights, or fewer if they use up the turns first."""
    tally = empty_tally(experiment)
    for chunk in chunks(system, experiment, fights, size=CHUNK):
        tally += chunk
        if tally.turns >= most_turns:
            break
    return tally
