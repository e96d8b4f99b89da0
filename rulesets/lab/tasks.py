"""The Lab's work, done a little at a time so that it can be watched, stopped and taken up again."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

from rulesets import registry, rulebooks
from rulesets.engine.contract import Illegal
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem

from .comparisons import compared
from .dials import swept
from .difficulty import MAX_ROUNDS, suggest_hp
from .odds import Odds, odds, simulate_within
from .plans import FIGHTS, Plan
from .playtest import Playtest, playtesting
from .review import Course, Review, review
from .sample_fight import problem_of, usual_setup
from .samples import Sample, varied_samples
from .simulation import Experiment, empty_tally, play
from .solver import shelf
from .solver.solution import BUDGET, Progress, Solution, solving
from .survey import Survey, surveying
from .tally import Tally

LARGEST_CHUNK = 25

# Somebody is waiting at a table for an estimate, so its budgets are small.
ESTIMATE_FIGHTS = 400
ESTIMATE_TURNS = 15_000
ESTIMATE_EXACT_RUNS = 75_000
SUGGESTION_TURNS = 150_000

SOLVERS_ESTIMATE_TURNS = 4_000  # which leaves a run the time for its survey

PLAYTEST_FIGHTS = 400
PLAYTEST_WORK = 1_500_000
PLAYTEST_SOLVER_RUNS = 60_000
PLAYTEST_SURVEY_FIGHTS = 3_000
PLAYTEST_SURVEY_TURNS = 60_000


class Findings(Struct):
    """What a task has found so far. Its `work` adds to these, and yields between steps."""

    tallies: list[Tally] = []  # one, or one for each value of a sweep or side of a comparison
    samples: list[Sample] = []
    odds: list[Odds] = []
    hp: dict[str, tuple[int, float] | None] = {}  # by difficulty, with the party's chance
    progress: Progress | None = None  # of the solver
    solution: Solution | None = None
    survey: Survey | None = None
    playtest: Playtest | None = None
    review: Review | None = None

    @property
    def fights(self) -> int:
        return sum(tally.fights for tally in self.tallies)

    @property
    def turns(self) -> int:
        return sum(tally.turns for tally in self.tallies)


class Study(Struct, frozen=True, tag="study"):
    """A run of the Lab's page. A sweep shares the fights among its values."""

    plan: Plan
    most_turns: int

    @property
    def experiments(self) -> list[Experiment]:
        if self.plan.against is not None:
            plans = list(compared(self.plan))
        elif self.plan.sweep:
            plans = [plan for _, plan in swept(self.plan)[1]]
        else:
            return [self.plan.experiment]
        return [Experiment(p.setup, p.experiment.bots, p.seed) for p in plans]

    @property
    def fights(self) -> int:
        points = len(self.experiments)
        return max(self.plan.fights // points, 1) * points

    def work(self, found: Findings) -> Iterator[None]:
        system, experiments = self.plan.system, self.experiments
        each = self.fights // len(experiments)
        tallies = found.tallies = found.tallies or [empty_tally(e) for e in experiments]
        is_searching = False  # A hard bot with no playbook takes seconds over a fight.
        for experiment in (e for e in experiments if e.has_hard_bot):
            for found.progress in shelf.working_out(system, experiment.setup):
                yield
            found.progress = None
            is_searching |= not shelf.find(system, experiment.setup)
        if len(experiments) == 1 and not found.samples:
            found.samples = varied_samples(system, experiments[0], 1 if is_searching else each)
        while found.turns < self.most_turns:
            # Whichever is behind, so that a sweep that is stopped early is still a whole curve.
            done, point = min((tally.fights, n) for n, tally in enumerate(tallies))
            if done == each:
                return
            size = min(done + 1, 1 if is_searching else LARGEST_CHUNK, each - done)
            tallies[point] += play(system, experiments[point], range(done, done + size))
            yield


class Solving(Struct, frozen=True, tag="solving"):
    """Perfect play in the duel of the Lab's page, or else a survey if it is too big."""

    plan: Plan
    most_turns: int
    most_fights: int = FIGHTS
    only_surveys: bool = False

    def work(self, found: Findings) -> Iterator[None]:
        plan = self.plan
        system, setup = plan.system, plan.setup
        if self.only_surveys:
            found.survey = found.survey or Survey()
        yield from _solve(system, setup, min(self.most_turns, BUDGET), found)
        if survey := found.survey:
            yield from surveying(
                system, setup, survey, self.most_fights, self.most_turns, plan.seed
            )


def _solve(system: AnySystem, setup: Setup, budget: int, found: Findings) -> Iterator[None]:
    """If it is taken up again it starts afresh, unless it has come to a survey."""
    if found.survey:
        return
    turns = SOLVERS_ESTIMATE_TURNS
    for step in solving(
        system, setup, budget, with_styles=True, is_kept=True, estimate_turns=turns
    ):
        if isinstance(step, Solution):
            found.solution, found.survey = step, Survey() if step.fights else None
        else:
            found.progress = step
        yield
    found.progress = None


class Reviewing(Struct, frozen=True, tag="reviewing"):
    """A finished duel. It finds nothing if that is too big to solve."""

    course: Course

    def work(self, found: Findings) -> Iterator[None]:
        setup = self.course.setup
        system = registry.system_of(setup)
        for found.progress in shelf.working_out(system, setup):
            yield
        if playbook := shelf.find(system, setup):
            found.review = review(system, self.course, playbook)
        found.progress = None


class Learning(Struct, frozen=True, tag="learning"):
    """A duel's playbook, which is kept for the hard bot."""

    setup: Setup

    def work(self, found: Findings) -> Iterator[None]:
        shelf.work_out(registry.system_of(self.setup), self.setup)
        yield


class Matchups(Struct, frozen=True, tag="matchups"):
    """The odds of one or more duels."""

    setups: list[Setup]

    def work(self, found: Findings) -> Iterator[None]:
        for setup in self.setups[len(found.odds) :]:
            chances = odds(
                registry.system_of(setup),
                setup,
                budget=ESTIMATE_EXACT_RUNS,
                fights=ESTIMATE_FIGHTS,
                most_turns=ESTIMATE_TURNS,
            )
            found.odds.append(chances)
            yield


class Sizing(Struct, frozen=True, tag="sizing"):
    """A party's chance as things stand, and then the HP to give one of its foes."""

    setup: Setup
    monster: str

    def work(self, found: Findings) -> Iterator[None]:
        system = registry.system_of(self.setup)
        experiment = Experiment(self.setup, max_rounds=MAX_ROUNDS)
        found.tallies = [simulate_within(system, experiment, ESTIMATE_FIGHTS, ESTIMATE_TURNS)]
        yield
        if not system.foe_hp_field:
            return
        suggested = suggest_hp(system, self.setup, self.monster, budget=SUGGESTION_TURNS)
        found.hp = {name: (s.hp, s.party_wins) if s else None for name, s in suggested.items()}
        yield


class Playtesting(Struct, frozen=True, tag="playtesting"):
    """Random fights under a rulebook, and then, for a duel without a fault, what `Solving` does."""

    rulebook: str
    key: str

    def work(self, found: Findings) -> Iterator[None]:
        system = rulebooks.system_for(self.rulebook, self.key)
        tried = found.playtest = found.playtest or Playtest()
        if not tried.is_done:
            yield from playtesting(system, tried, PLAYTEST_FIGHTS, PLAYTEST_WORK)
        if not system.is_duel or tried.faults or tried.fights < PLAYTEST_FIGHTS:
            return
        setup = usual_setup(system)
        try:
            yield from _solve(system, setup, PLAYTEST_SOLVER_RUNS, found)
        except Illegal as error:  # The solver goes everywhere, so it can meet a rare fault.
            tried.faults.append(problem_of(error))
        if found.survey:
            budget = PLAYTEST_SURVEY_FIGHTS, PLAYTEST_SURVEY_TURNS
            yield from surveying(system, setup, found.survey, *budget)


Task: TypeAlias = Study | Solving | Reviewing | Learning | Matchups | Sizing | Playtesting
