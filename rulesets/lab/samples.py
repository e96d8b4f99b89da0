"""One fight of a run, written down as a scenario and played by the runner that tables use."""

from contextlib import suppress

from msgspec import Struct, structs

from rulesets.engine import scenario
from rulesets.engine.contract import Choice, Question
from rulesets.engine.log import Scene
from rulesets.engine.runner import AnySystem
from rulesets.engine.scenario import Outcome, Scenario, Seat
from rulesets.engine.text import line_text

from .exact import Ending
from .simulation import Experiment, Ring
from .tables import QuickTable

MOST_SAMPLES = 3
FIGHTS_SEARCHED = 30
TURNS_SEARCHED = 3000
MOST_CHOICES = 400  # in one sample's log


class Sample(Struct, frozen=True):
    number: int
    winners: Ending  # None if it was stopped at the cap
    rounds: int
    log: list[str]
    is_whole: bool


def varied_samples(system: AnySystem, experiment: Experiment, fights: int) -> list[Sample]:
    """A few of a run's first fights, which end in different ways if any do."""
    ring, turns = Ring(system, experiment), 0
    table = QuickTable(ring.rng, ring.answer)
    played: list[tuple[int, Ending, int]] = []
    first_by_ending: dict[Ending, tuple[int, Ending, int]] = {}
    for number in range(min(fights, FIGHTS_SEARCHED)):
        result, taken = ring.fight(number, table)
        winners = result.winners if result else None
        played.append((number, winners, min(ring.state.round, experiment.max_rounds)))
        first_by_ending.setdefault(winners, played[-1])
        if (turns := turns + taken) > TURNS_SEARCHED:
            break
    picked = list(dict.fromkeys([*first_by_ending.values(), *played]))[:MOST_SAMPLES]
    return [Sample(*fight, *_log(system, experiment, fight[0])) for fight in sorted(picked)]


def _log(system: AnySystem, experiment: Experiment, number: int) -> tuple[list[str], bool]:
    """The log, or the start of a long one, and whether that is all of it."""
    written = written_down(system, experiment, number)
    if sum(len(seat.choices) for seat in written.seats) > MOST_CHOICES:
        most = MOST_CHOICES // len(written.seats)
        seats = [structs.replace(seat, choices=seat.choices[:most]) for seat in written.seats]
        written = structs.replace(written, seats=seats)
    outcome = scenario.play(system, written)
    scenes = {line_text(line) for line in outcome.lines if isinstance(line, Scene)}
    return [line for line in outcome.log if line not in scenes], outcome.finished


def sample(system: AnySystem, experiment: Experiment, number: int) -> Outcome:
    """The fight with this number, counted from 0, with its log."""
    return scenario.play(system, written_down(system, experiment, number))


def written_down(system: AnySystem, experiment: Experiment, number: int) -> Scenario:
    ring, setup = Ring(system, experiment), experiment.setup
    scribe = _Scribe(ring)
    ring.fight(number, scribe)
    # A scenario stops only at a question, so a capped fight needs its dice up to the next one.
    scribe.is_over = True
    with suppress(_Asked):
        for _ in range(ring.most_turns):
            if ring.state.result:
                break
            system.turn(ring.state, scribe)
    return Scenario(setup.ruleset, list(scribe.seats.values()), setup.options)


class _Asked(Exception):
    pass


class _Scribe(QuickTable):
    def __init__(self, ring: Ring) -> None:
        super().__init__(ring.rng, self._note_answer)
        self.ring, self.is_over = ring, False
        self.seats = {
            name: Seat(name, sheet) for name, sheet in ring.experiment.setup.sheets.items()
        }

    def _note_answer(self, seat: str, question: Question) -> Choice:
        if self.is_over:
            raise _Asked
        choice = self.ring.answer(seat, question)
        self.seats[seat].choices.append(dict(choice))
        return choice

    def roll(self, seat: str, sides: int, why: str) -> int:
        face = super().roll(seat, sides, why)
        self.seats[seat].rolls.append(face)
        return face
