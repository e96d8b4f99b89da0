"""Solving a duel, a step at a time so that it can be watched and stopped."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, structs

from rulesets.engine.contract import Illegal
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem

from ..odds import simulate_within
from ..simulation import Experiment
from . import shelf
from .graph import BUDGET as BUDGET
from .graph import Graph
from .progress import Progress as Progress
from .turns import OutOfReach

LARGEST_GAP = 0.01  # of a solution that is called exact
ESTIMATE_FIGHTS = 1_000
ESTIMATE_TURNS = 30_000


class Habit(Struct, frozen=True):
    """One move whenever it is allowed, and otherwise any, against a rival who knows of it."""

    move: str
    value: float


class Style(Struct, frozen=True):
    """What the solution shows about one seat's choices."""

    against_random: float
    unused: list[str]
    best_habit: Habit
    habits: list[Habit] = []  # all that were tried, the best first


class Solution(Struct, frozen=True, omit_defaults=True):
    """A value is the chance of a win plus half that of a draw, or of play that never ends."""

    method: Literal["exact", "estimate"]
    value: dict[str, float]
    opening: dict[str, dict[str, float]]  # by seat, if it has a choice before any die is rolled
    gap: float | None  # between the two best responses to the solution, where there is one
    positions: int = 0
    reason: str = ""  # why it is an estimate
    fights: int = 0  # between bots, behind an estimate that has no solution
    draw: float | None = None
    endless: float | None = None
    styles: dict[str, Style] | None = None  # of the seats that ever have a choice


def solve(
    system: AnySystem, setup: Setup, budget: int = BUDGET, *, with_styles: bool = False
) -> Solution:
    steps = solving(system, setup, budget, with_styles=with_styles)
    return [step for step in steps if isinstance(step, Solution)][-1]


def check_solvable(setup: Setup) -> None:
    if len(setup.sheets) != 2:
        raise Illegal(f"Only a fight of two can be solved, and this has {len(setup.sheets)} seats.")


def solving(
    system: AnySystem,
    setup: Setup,
    budget: int = BUDGET,
    *,
    with_styles: bool = False,
    is_kept: bool = False,
    estimate_turns: int = ESTIMATE_TURNS,
) -> Iterator[Progress | Solution]:
    """The last solution is the whole one, and the same arguments give the same.

    With `is_kept`, its playbook goes on the shelf.
    """
    check_solvable(setup)
    graph = Graph(system, setup, budget)
    try:
        for _ in graph.explore():
            yield Progress("listing", len(graph.nodes), graph.found)
    except OutOfReach as error:
        yield _estimate(system, setup, str(error), estimate_turns)
        return

    # These bring NumPy and SciPy, which a web process has no use for.
    from . import findings, keeping
    from .layers import Board
    from .perfect import PerfectPlay

    play = PerfectPlay(Board(graph))
    for _ in play.work():
        yield Progress("solving", play.solved, graph.found)
    yield (solution := findings.solution_of(play))
    if is_kept and not shelf.is_settled(system, setup):
        shelf.keep(system, setup, (yield from keeping.write_down(play)))
    if with_styles:
        styles = yield from findings.styles_of(play)
        yield structs.replace(solution, styles=styles)


def _estimate(system: AnySystem, setup: Setup, reason: str, most_turns: int) -> Solution:
    tally = simulate_within(system, Experiment(setup), ESTIMATE_FIGHTS, most_turns)
    one, other = setup.sheets
    lead = tally.win(one).share - tally.win(other).share
    value = {one: (1 + lead) / 2, other: (1 - lead) / 2}
    return Solution("estimate", value, {}, None, reason=reason, fights=tally.fights)
