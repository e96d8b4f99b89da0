"""What bots can tell of a duel: builds all against all, and fixed habits against the expert."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, Literal, NamedTuple

from msgspec import Struct, structs

from rulesets.engine.contract import Choice, Illegal, Question
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem

from .bots import chance
from .builds import pairings
from .simulation import Experiment, Ring
from .tables import QuickTable

MOST_HABITS = 8  # of a seat: the moves that are most often on offer
MOST_ROUNDS = 100  # A habit of only defending would otherwise take all the time.
FIGHTS = 500  # of a pair of builds or a way of playing, if the budget allows
_SCOUTING_FIGHTS = 10
_LARGEST_CHUNK = 5


class Score(Struct):
    """One side's record. A fight that is stopped counts as a draw."""

    fights: int = 0
    wins: int = 0
    losses: int = 0
    unfinished: int = 0
    turns: int = 0

    @property
    def share(self) -> float:
        return 0.5 + (self.wins - self.losses) / (2 * self.fights or 1)


class Meeting(Struct):
    """The score of one build, in the first seat, against another."""

    grid: str
    row: str
    column: str
    score: Score


class Way(Struct):
    """The score of one way of playing a seat, against the expert in the other."""

    seat: str
    kind: Literal["expert", "random", "habit"]
    move: str
    score: Score


class Survey(Struct):
    meetings: list[Meeting] = []
    ways: list[Way] = []
    planned: int = 0  # fights
    fault: str = ""  # that stopped it
    is_done: bool = False

    @property
    def scores(self) -> list[Score]:
        return [way.score for way in self.ways] + [meeting.score for meeting in self.meetings]

    @property
    def fights(self) -> int:
        return sum(score.fights for score in self.scores)


def surveying(
    system: AnySystem, setup: Setup, found: Survey, most_fights: int, most_turns: int, seed: int = 0
) -> Iterator[None]:
    """Adds to `found`, evenly, so that it can be stopped at any time and taken up again."""
    try:
        trials = _trials(system, setup, found, seed)
        shares = sum(trial.shares for trial in trials)
        fights, turns = max(min(FIGHTS // 2, most_fights // shares), 1), most_turns // shares
        found.planned = fights * shares
        while left := [trial for trial in trials if trial.is_within(fights, turns)]:
            trial = min(left, key=lambda each: each.score.fights / each.shares)
            for _ in range(min(trial.score.fights + 2, _LARGEST_CHUNK)):
                if trial.is_within(fights, turns):
                    trial.play()
            yield
    except Illegal as error:
        found.fault = str(error)
    found.is_done = True


class _Trial(NamedTuple):
    ring: Ring
    seat: str
    score: Score
    shares: int  # of the budget

    def is_within(self, fights: int, turns: int) -> bool:
        return self.score.fights < fights * self.shares and self.score.turns < turns * self.shares

    def play(self) -> None:
        ring, score = self.ring, self.score
        result, turns = ring.fight(score.fights, QuickTable(ring.rng, ring.answer))
        winners = result.winners if result else ()
        score.fights += 1
        score.wins += winners == (self.seat,)
        score.losses += bool(winners) and self.seat not in winners
        score.unfinished += not result
        score.turns += turns


def _trials(system: AnySystem, setup: Setup, found: Survey, seed: int) -> list[_Trial]:
    duels = [*pairings(system, setup)]
    found.meetings = found.meetings or [Meeting(*each[:3], Score()) for each in duels]
    found.ways = found.ways or _ways(system, setup)
    trials: list[_Trial] = []

    def add(duel: Setup, seat: str, score: Score, shares: int) -> Ring:
        # Trials that shared their dice would all be lucky or unlucky together.
        experiment = Experiment(duel, seed=hash((seed, len(trials))), max_rounds=MOST_ROUNDS)
        trials.append(_Trial(ring := Ring(system, experiment), seat, score, shares))
        return ring

    for way in found.ways:
        ring = add(setup, way.seat, way.score, 2)
        if way.kind != "expert":
            ring.bots[way.seat] = partial(_by_habit, way.move) if way.move else chance.choose
    for (*_, duel), meeting in zip(duels, found.meetings, strict=True):
        add(duel, next(iter(setup.sheets)), meeting.score, 1)  # A pair meets twice.
    return trials


def _ways(system: AnySystem, setup: Setup) -> list[Way]:
    """The moves are those met in a few random fights. Two equal sheets are tried just once."""
    ring = Ring(system, Experiment(setup, ("random",), max_rounds=MOST_ROUNDS))
    offered = {seat: Counter[str]() for seat in setup.sheets}

    def note(seat: str, question: Question) -> Choice:
        for part in question.parts[:1]:
            picks = chance.open_picks(part)
            offered[seat].update(pick.label for pick in picks if len(picks) > 1)
        return ring.answer(seat, question)

    for number in range(_SCOUTING_FIGHTS):
        ring.fight(number, QuickTable(ring.rng, note))
    (one, sheet), (other, rival) = setup.sheets.items()
    ways = []
    for seat in [one] if sheet == rival and offered[one] else [one, other]:
        ways.append(Way(seat, "expert", "", Score()))
        if moves := offered[seat].most_common(MOST_HABITS):
            ways.append(Way(seat, "random", "", Score()))
            ways += [Way(seat, "habit", move, Score()) for move, _ in moves]
    return ways


def _by_habit(
    move: str, system: AnySystem, state: Any, seat: str, question: Question, rng: Random
) -> Choice:
    """That move whenever it is allowed, and all else at random."""
    part, *rest = question.parts
    if picks := tuple(pick for pick in chance.open_picks(part) if pick.label == move):
        narrowed = structs.replace(part, picks=picks, span=None)
        question = structs.replace(question, parts=(narrowed, *rest))
    return chance.choose(system, state, seat, question, rng)
