"""One fight of a run, written down as a scenario and played by the runner that tables use."""

from contextlib import suppress

from rulesets.engine import scenario
from rulesets.engine.contract import Choice, Question
from rulesets.engine.runner import AnySystem
from rulesets.engine.scenario import Outcome, Scenario, Seat

from .simulation import Experiment, Ring
from .tables import QuickTable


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
