"""Plays a rulebook at random, to find the faults that no check can see beforehand."""

from collections.abc import Iterator

from msgspec import Struct, structs

from rulesets.engine.contract import Illegal
from rulesets.engine.contract.shapes import plain
from rulesets.engine.log import Setup
from rulesets.rulebooks import Problem, RulebookSystem
from rulesets.rulebooks.problems import Path
from rulesets.rulebooks.tracing import TracedSystem

from .sample_fight import MOST_ROUNDS as MOST_ROUNDS
from .sample_fight import WORK_OF_A_QUESTION as WORK_OF_A_QUESTION
from .sample_fight import OutOfWork, Rehearsal, SampleFight, problem_of, usual_setup

FIGHTS = 200
MOST_WORK = 500_000  # of the rulebook's steps, dice and lines, in all
MOST_FAULTS = 5  # at different steps


class Playtest(Struct):
    fights: int = 0
    finished: int = 0
    rounds: int = 0  # of the fights that finished
    faults: list[Problem] = []

    lengths: dict[int, int] = {}  # by rounds, the fights that finished
    draws: int = 0
    endless: int = 0
    party_wins: int = 0
    led: int = 0  # fights with a winner, in which a player took the first turn
    led_and_won: int = 0  # of those, the ones that their side won
    first_seat_wins: int = 0
    unseen: list[Path] | None = None  # moves and outcomes that haven't come up
    exhibits: list[SampleFight] = []  # the end of a fight for each fault, and of an endless one
    work: int = 0
    is_done: bool = False


def playtest(system: RulebookSystem, fights: int = FIGHTS) -> Playtest:
    """The starters fight at the usual options, until there is a fault or the budget is spent."""
    found = Playtest()
    for _ in playtesting(system, found, fights, MOST_WORK):
        if found.faults:
            break
    if not (found.finished or found.faults):
        found.faults.append(Problem(("ending",), "no fight between random players came to an end."))
    return found


def playtesting(
    system: RulebookSystem, found: Playtest, fights: int, most_work: int
) -> Iterator[None]:
    """Adds a fight at a time to what has been found."""
    traced = TracedSystem(system.book, system.key)
    for path in traced.unseen.keys() - set(traced.unseen if found.unseen is None else found.unseen):
        del traced.unseen[path]
    try:
        tables = [Rehearsal(traced, each, most_work) for each in lineups(system)]
        while found.fights < fights:
            table = tables[found.fights % len(tables)]
            table.work = found.work
            _fight(table, found)
            found.work, found.unseen = table.work, list(traced.unseen)
            yield
    except Illegal as error:  # No fight can even start.
        found.faults.append(problem_of(error))
    except OutOfWork:
        pass
    found.is_done = True
    yield


def lineups(system: RulebookSystem) -> list[Setup]:
    """Every starter has a go, and from both ends of the table, so that no sheet favours a seat."""
    usual = usual_setup(system)
    if system.book.is_party:
        return [usual]
    sheets = [(name, plain(sheet)) for name, sheet in system.starters.items()]
    seatings, size = [list(usual.sheets.items())], len(usual.sheets)
    if len(sheets) > size:
        seatings = [(sheets * 2)[first : first + size] for first in range(len(sheets))]
    both_ways = (seats for each in seatings for seats in (each, each[::-1]))
    return [structs.replace(usual, sheets=dict(seats)) for seats in both_ways]


def _fight(table: Rehearsal, found: Playtest) -> None:
    try:
        table.fight(found.fights)
    except Illegal as error:
        fault, known = problem_of(error), [each.path for each in found.faults]
        if fault.path not in known and len(known) < MOST_FAULTS:
            found.faults.append(fault)
            found.exhibits.append(table.as_sample(fault))
    else:
        _count(table, found)
    found.fights += 1


def _count(table: Rehearsal, found: Playtest) -> None:
    state = table.state
    if not state.result:
        found.endless += 1
        if found.endless == 1:
            found.exhibits.append(table.as_sample())
        return
    found.finished += 1
    found.rounds += state.round
    found.lengths[state.round] = found.lengths.get(state.round, 0) + 1
    if not (winners := [seat for seat in state.seats if seat.name in state.result.winners]):
        found.draws += 1
        return
    found.party_wins += not winners[0].is_foe
    found.first_seat_wins += winners[0].team == state.seats[0].team
    if table.first is not None and not state.seats[table.first].is_foe:
        found.led += 1
        found.led_and_won += winners[0].team == state.seats[table.first].team
