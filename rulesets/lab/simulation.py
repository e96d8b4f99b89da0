"""Bots fight many times. Each fight has its own seed, so how the work is split changes nothing."""

import signal
from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property, partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct, structs

from rulesets.engine import runner
from rulesets.engine.contract import Choice, Event, Illegal, Question, Result, Table
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem

from .bots import HARD, bot_for, hard
from .solver import shelf
from .solver.playbook import Playbook
from .tables import CountingTable, QuickTable, pack, unpacker
from .tally import Tally

MOST_FIGHTS = 10_000_000
MOST_ROUNDS = 10_000
ROUND_CAP = 500  # about twice the longest plain Parity Duel
CHUNK = 250
TURNS_A_SEAT = 10  # in a round: this stops a system that never counts its rounds


class Experiment(Struct, frozen=True):
    """All that decides how fight number k comes out. It survives JSON."""

    setup: Setup
    bots: tuple[str, ...] = ("expert",)  # one for all, or one for each seat
    seed: int = 0
    max_rounds: int = ROUND_CAP
    count_events: bool = False
    by_side: bool = False  # count a whole side's events under its first seat

    @property
    def has_hard_bot(self) -> bool:
        return HARD in self.bots

    def with_sheet(self, seat: str, **fields: Any) -> "Experiment":
        sheets = self.setup.sheets | {seat: self.setup.sheets[seat] | fields}
        return structs.replace(self, setup=structs.replace(self.setup, sheets=sheets))

    def with_options(self, **fields: Any) -> "Experiment":
        options = self.setup.options | fields
        return structs.replace(self, setup=structs.replace(self.setup, options=options))


class Ring:
    """An experiment made ready to fight. Raises `Illegal` if it can't be."""

    def __init__(self, system: AnySystem, experiment: Experiment) -> None:
        seats = list(experiment.setup.sheets)
        self.system, self.experiment = system, experiment
        self.state = runner.opening_state(system, experiment.setup)
        names = _bot_names(experiment.bots, seats)
        self.bots = {seat: bot_for(name, system) for seat, name in zip(seats, names, strict=True)}
        if not 1 <= experiment.max_rounds <= MOST_ROUNDS:
            raise Illegal(f"The round cap must be from 1 to {MOST_ROUNDS:,}.")
        self.most_turns = experiment.max_rounds * len(seats) * TURNS_A_SEAT
        self.opening, self.unpack = pack(self.state), unpacker(system.state_type)
        self.rng = Random()
        self.thinkers = {seat for seat, name in zip(seats, names, strict=True) if name == HARD}
        self._progress: runner.Progress | None = None

    def fight(self, number: int, table: Table) -> tuple[Result | None, int]:
        """The result, or None if it was stopped at the cap, and the number of turns."""
        self.rng.seed(f"{self.experiment.seed}:{number}")
        if self.thinkers:
            return self._fight_as_at_a_table(table)
        state = self.state = self.unpack(self.opening)
        turn, max_rounds = self.system.turn, self.experiment.max_rounds
        turns = 0
        while not state.result and state.round <= max_rounds and turns < self.most_turns:
            turn(state, table)
            turns += 1
        return state.result if state.round <= max_rounds else None, turns

    def _fight_as_at_a_table(self, table: Table) -> tuple[Result | None, int]:
        """The hard bot thinks from a stored fight. Beside its thinking, that costs little."""
        system, setup, max_rounds = self.system, self.experiment.setup, self.experiment.max_rounds

        def dice(seat: str, sides: int) -> int:
            return table.roll(seat, sides, "")

        progress = runner.begin(system, structs.replace(setup, typed_rolls=False), dice)
        while True:
            self._progress, self.state, turns = progress, progress.state, progress.fight.turn - 1
            for event in progress.lines:
                if isinstance(event, Event):
                    table.say(event.rule, "", **event.facts)
            if not progress.prompt or self.state.round > max_rounds or turns >= self.most_turns:
                return self.state.result if self.state.round <= max_rounds else None, turns
            choices = table.ask_together(progress.prompt.questions)
            progress = runner.answer(system, progress.fight, choices, dice)

    @cached_property
    def _playbook(self) -> Playbook | None:
        """It is waited for, or how a fight went would depend on what had been solved before."""
        return shelf.work_out(self.system, self.experiment.setup)

    def answer(self, seat: str, question: Question) -> Choice:
        if not question.parts:
            return {}
        if self._progress and seat in self.thinkers:
            return hard.choose(self._progress, seat, self.rng, self._playbook)
        return self.bots[seat](self.system, self.state, seat, question, self.rng)


def _bot_names(bots: Sequence[str], seats: Sequence[str]) -> Sequence[str]:
    if len(bots) == 1:
        return list(bots) * len(seats)
    if len(bots) != len(seats):
        raise Illegal(
            f"Name one bot for all seats, or one for each of the {len(seats)}, not {len(bots)}."
        )
    return bots


def check(system: AnySystem, experiment: Experiment, fights: int = 1) -> None:
    """Raise `Illegal`, with a sentence for the user, if this can't be run."""
    if not 1 <= fights <= MOST_FIGHTS:
        raise Illegal(f"The number of fights must be from 1 to {MOST_FIGHTS:,}.")
    Ring(system, experiment)


def empty_tally(experiment: Experiment) -> Tally:
    return Tally(dict.fromkeys(experiment.setup.sheets, 0))


def play(system: AnySystem, experiment: Experiment, numbers: range) -> Tally:
    """Play the fights that have these numbers, in this process."""
    ring, tally = Ring(system, experiment), empty_tally(experiment)
    table = (CountingTable if experiment.count_events else QuickTable)(ring.rng, ring.answer)
    leaders = _leaders(system, ring.state) if experiment.by_side else {}
    for number in numbers:
        result, turns = ring.fight(number, table)
        _record(tally, result, ring.state.round, turns)
        if isinstance(table, CountingTable):
            _record_events(tally, table, result, leaders)
    return tally


def _record(tally: Tally, result: Result | None, rounds: int, turns: int) -> None:
    tally.fights += 1
    tally.turns += turns
    if result:
        tally.lengths[rounds] = tally.lengths.get(rounds, 0) + 1
        tally.draws += not result.winners
        for seat in result.winners:
            tally.wins[seat] += 1


def _leaders(system: AnySystem, state: Any) -> dict[str, str]:
    """By seat, the first seat of its side."""
    first: dict[str, str] = {}
    return {c.seat: first.setdefault(c.side or c.seat, c.seat) for c in system.cards(state)}


def _record_events(
    tally: Tally, table: CountingTable, result: Result | None, leaders: Mapping[str, str]
) -> None:
    events = Counter[tuple[str, str]]()
    for (rule, who), times in table.events.items():
        events[rule, leaders.get(who, who)] += times
    for (rule, who), times in events.items():
        count = tally.count_of(rule, who)
        count.times += times
        count.fights += 1
        count.wins += result is not None and who in result.winners
    table.events.clear()


def chunks(
    system: AnySystem, experiment: Experiment, fights: int, *, cores: int = 1, size: int = CHUNK
) -> Generator[Tally, None, None]:
    """A tally for each chunk of the run, to be added up. Close the generator to cancel."""
    check(system, experiment, fights)
    parts = [range(first, min(first + size, fights)) for first in range(0, fights, size)]
    play_part = partial(play, system, experiment)
    if cores <= 1 or len(parts) == 1:
        yield from map(play_part, parts)
        return
    # Spawned, since a fork isn't safe beside threads. Ctrl-C is left to this process.
    pool = ProcessPoolExecutor(
        min(cores, len(parts)), get_context("spawn"), _start_helping, (shelf.folder,)
    )
    try:
        yield from pool.map(play_part, parts)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_helping(folder: Path | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    shelf.keep_in(folder)


def simulate(system: AnySystem, experiment: Experiment, fights: int, *, cores: int = 1) -> Tally:
    return sum(chunks(system, experiment, fights, cores=cores), empty_tally(experiment))
