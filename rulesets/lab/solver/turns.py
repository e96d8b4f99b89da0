"""A system written in Python as positions: its turn is run again for every face and every answer.

This gives what `rulebooks.positions.Positions` gives for a rulebook.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from msgspec import json, msgpack

from rulesets.engine.contract import Choice, Questions
from rulesets.engine.rehearsal import answers_so_far, faces_so_far, was_commanded
from rulesets.engine.runner import AnySystem, Fight
from rulesets.rulebooks.positions import Chance, Decision, Over

from ..tables import SilentTable, pack, unpacker
from .answers import answers_to, is_decision

MOST_DICE = 64  # in one turn: more means a roll that can repeat for ever
MOST_ASKS = 64
HAS_DECISIONS = "the fight has decisions"
TOO_MANY_STATES = "the fight has too many states"


class OutOfReach(Exception):
    """The message says why a fight can't be worked out in full."""


class Point(NamedTuple):
    """A state between turns, and what has been rolled and answered in the turn since."""

    state: bytes
    faces: tuple[int, ...] = ()
    answers: tuple[bytes, ...] = ()


class Turns:
    """If the rules can't tell one round from the next, every turn is played as `any_round`."""

    def __init__(
        self,
        system: AnySystem,
        state: Any,
        most_runs: float,
        any_round: Any,
        *,
        has_decisions: bool,
    ) -> None:
        self._turn, self._unpack = system.turn, unpacker(system.state_type)
        self._state_type = system.state_type
        self._any_round, self._most_runs = any_round, most_runs
        self._has_decisions = has_decisions
        self.opening = Point(pack(state))
        self.runs = 0

    def look(self, point: Point) -> Chance | Decision:
        table = _EveryFace(point)
        outcomes: dict[Any, float] = defaultdict(float)
        while True:
            onward = self._run(point, table)
            if table.questions and not table.sides:
                return Decision(table.questions, partial(self._answered, onward))
            outcomes[onward] += table.chance
            if not table.advance():
                return Chance(dict(outcomes))

    def position_of(self, fight: Fight) -> Point | None:
        """None in a turn that a command has changed. After dice that the listing stands in for,
        with `happens` or `rolls_again`, it is no point that was listed."""
        if was_commanded(fight):
            return None
        state = json.decode(fight.state, type=self._state_type)
        if self._any_round is not None:
            state.round = 1
        answers = [_pack_answer(each) for each in answers_so_far(fight) if any(each.values())]
        return Point(pack(state), tuple(faces_so_far(fight)), tuple(answers))

    def _answered(self, point: Point, choices: Mapping[str, Choice]) -> Any:
        point = Point(point.state, point.faces, (*point.answers, _pack_answer(choices)))
        return self._run(point, _UpToARoll(point))

    def _run(self, point: Point, table: "_UpToARoll") -> Any:
        self.runs += 1
        if self.runs > self._most_runs:
            raise OutOfReach(TOO_MANY_STATES)
        state = self._unpack(point.state)
        if self._any_round is not None:
            state.round = self._any_round
        try:
            self._turn(state, table)
        except _Pause:
            if table.questions and not self._has_decisions:
                raise OutOfReach(HAS_DECISIONS) from None
            return Point(point.state, tuple(table.faces[: table.rolled]), table.answers)
        if state.result:
            return Over(state.result.winners)
        if self._any_round is not None:
            state.round = 1
        return Point(pack(state))


class _Pause(Exception):
    pass


_pack_answer = msgpack.Encoder(order="sorted").encode
_unpack_answer = unpacker(dict[str, Choice])


class _UpToARoll(SilentTable):
    """Repeats a point's faces and answers, and pauses the turn when it needs another."""

    weighs_chances = True

    def __init__(self, point: Point) -> None:
        self.faces, self.answers = list(point.faces), point.answers
        self.rolled = self.answered = 0
        self.questions: Questions = {}

    def roll(self, seat: str, sides: int, why: str) -> int:
        if self.rolled == len(self.faces):
            raise _Pause
        self.rolled += 1
        return self.faces[self.rolled - 1]

    def happens(self, chance: float) -> bool:
        return self.roll("", 2, "") == 1 if 0 < chance < 1 else chance > 0

    def rolls_again(self, dice: int) -> None:
        self.rolled -= dice
        raise _Pause

    def ask_together(self, questions: Questions | Callable[[], Questions]) -> dict[str, Choice]:
        asked = questions() if callable(questions) else questions
        for question in asked.values():
            if question.parts:
                break
        else:
            return {seat: {} for seat in asked}
        if self.answered == len(self.answers):
            if self.answered >= MOST_ASKS:
                raise OutOfReach("a turn can ask too many questions")
            if is_decision(asked):
                self.questions = asked
                raise _Pause
            self.answers += (_pack_answer({seat: answers_to(q)[0] for seat, q in asked.items()}),)
        self.answered += 1
        choices: dict[str, Choice] = _unpack_answer(self.answers[self.answered - 1])
        return choices


class _EveryFace(_UpToARoll):
    """Goes on through each sequence of new faces in turn, counting up like an odometer."""

    def __init__(self, point: Point) -> None:
        super().__init__(point)
        self.point, self.given = point, len(point.faces)
        self.sides: list[int] = []  # of the new dice
        self.left: list[int] = []  # how many faces each has yet to show
        self.chance = 1.0

    def roll(self, seat: str, sides: int, why: str) -> int:
        die = self.rolled
        if die == len(self.faces):
            if die == MOST_DICE:
                raise OutOfReach("a turn can roll too many dice")
            # Each die starts on another face, or a tie that is rolled again would come up first.
            self.faces.append(die % sides + 1)
            self.sides.append(sides)
            self.left.append(sides - 1)
        if die >= self.given:
            self.chance /= sides
        self.rolled += 1
        return self.faces[die]

    def happens(self, chance: float) -> bool:
        happened = super().happens(chance)
        if self.rolled > self.given and 0 < chance < 1:
            self.chance *= 2 * (chance if happened else 1 - chance)  # It was counted as a coin.
        return happened

    def advance(self) -> bool:
        """Move to the next sequence, if there is one."""
        faces, sides, left = self.faces, self.sides, self.left
        self.rolled, self.answered, self.chance = 0, 0, 1.0
        self.answers = self.point.answers
        while left and not left[-1]:
            del faces[-1], sides[-1], left[-1]
        if left:
            left[-1] -= 1
            faces[-1] = faces[-1] % sides[-1] + 1
        return bool(left)
