"""Tries out what could follow an open prompt, without touching the real fight."""

from collections.abc import Callable, Mapping, Sequence

from .contract import Choice, Questions, Table, Throw
from .runner import AnySystem, Fight, _Answers, _Command, _Faces, _no_dice, _Run, _Stop


class Rehearsal(_Run):
    """A table for the stored turn, to be played on its own `state`.

    From the open prompt on, `onward` answers and rolls, and no prepared interrupt fires.
    """

    def __init__(self, system: AnySystem, fight: Fight, onward: Table) -> None:
        super().__init__(system, fight, _no_dice)
        self._onward, self._is_past = onward, False

    def ask_together(self, questions: Questions | Callable[[], Questions]) -> dict[str, Choice]:
        if not self._is_past:
            try:
                return super().ask_together(questions)
            except _Stop as stop:
                questions = stop.prompt.questions if stop.prompt else {}
                self._is_past, self.keeps_log, self.unfired = True, False, []
        return self._onward.ask_together(questions)

    def _rolled(self, seat: str, dice: Throw, why: str) -> list[int]:
        if self._is_past:
            return self._onward.throw({seat: dice}, why)[seat]
        return super()._rolled(seat, dice, why)

    def roll_together(self, seats: Sequence[str], sides: int, why: str) -> list[int]:
        if self._is_past:
            return self._onward.roll_together(seats, sides, why)
        return super().roll_together(seats, sides, why)

    def throw(self, throws: Mapping[str, Throw], why: str) -> dict[str, list[int]]:
        return self._onward.throw(throws, why) if self._is_past else super().throw(throws, why)


def faces_so_far(fight: Fight) -> list[int]:
    """In the turn under way, as with the next two."""
    return [face for given in fight.inputs if isinstance(given, _Faces) for face in given.faces]


def answers_so_far(fight: Fight) -> list[dict[str, Choice]]:
    return [given.choices for given in fight.inputs if isinstance(given, _Answers)]


def was_commanded(fight: Fight) -> bool:
    return any(isinstance(given, _Command) for given in fight.inputs)
