"""What a real fight's position is worth, and each move in it, read from a playbook.

Values are the first seat's. A move's worth is to the seat that makes it.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from typing import Any, NamedTuple

from rulesets.engine.contract import Choice, Questions
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem, Progress
from rulesets.rulebooks.positions import Chance, Decision, Over

from .answers import answers_to, is_decision
from .graph import game_of
from .playbook import Playbook
from .turns import Point

_SAME = 1e-5  # A playbook's values are kept to about seven figures.


class Move(NamedTuple):
    choice: Choice
    label: str
    share: float  # how often perfect play picks it
    worth: float  # against the rival's perfect mix, with perfect play from then on


class Appraiser:
    def __init__(self, system: AnySystem, setup: Setup, playbook: Playbook) -> None:
        self.playbook, self.first = playbook, playbook.seats[0]
        self._game = game_of(system, setup)  # The playbook's own is shared between threads.

    def position_of(self, progress: Progress) -> Any:
        """None for one that the playbook lacks, as after a referee's ruling."""
        if progress.result:
            return Over(progress.result.winners)
        position = self._game.position_of(progress.fight)
        if self.value(position) is not None:
            return position
        assert progress.prompt
        if isinstance(position, Point) and is_decision(progress.prompt.questions):
            alike = [*self._alike(position, progress.prompt.questions)]
            values = [self._known(each) for each in alike]
            if alike and max(values) - min(values) < _SAME:
                return alike[0]
        return None

    def value(self, position: Any) -> float | None:
        return self.playbook.value(position, self.first)

    def value_after(self, position: Any, choices: Mapping[str, Choice]) -> float:
        """Once these are revealed, and before any die is rolled."""
        return self._known(self._decision(position).after(choices))

    def moves(self, position: Any, seat: str) -> list[Move]:
        """Of a seat that is asked, at a position where somebody has a choice."""
        decision = self._decision(position)
        mixes = {
            each: [*zip(answers_to(q), self.playbook.mix(position, each) or [1.0], strict=True)]
            for each, q in decision.questions.items()
        }
        own, moves = mixes.pop(seat), []
        replies = [
            (dict(zip(mixes, (c for c, _ in picked), strict=True)), prod(p for _, p in picked))
            for picked in product(*mixes.values())
        ]
        for choice, share in own:
            value = sum(
                chance * self._known(decision.after({seat: choice, **reply}))
                for reply, chance in replies
                if chance
            )
            label = decision.questions[seat].describe(choice)
            moves.append(Move(choice, label, share, self.to(seat, value)))
        return moves

    def to(self, seat: str, value: float) -> float:
        return value if seat == self.first else 1 - value

    def _decision(self, position: Any) -> Decision:
        decision = self._game.look(position)
        assert isinstance(decision, Decision)
        return decision

    def _known(self, position: Any) -> float:
        value = self.value(position)
        assert value is not None, "A listed position leads only to others."
        return value

    def _alike(self, real: Point, questions: Questions) -> Iterator[Point]:
        """The listing stands in for saves and for dice that are thrown again, so its faces differ
        from a table's. These are its points in the same turn with the same answers and questions.
        """
        waiting, seen = [Point(real.state)], set()
        while waiting:
            point = waiting.pop()
            if point in seen or self.value(point) is None:
                continue
            seen.add(point)
            look = self._game.look(point)
            if isinstance(look, Chance):
                onward: list[Any] = [*look.outcomes]
            elif point.answers == real.answers:
                yield from [point] * (look.questions == questions)
                continue
            else:
                asked = look.questions
                every = product(*map(answers_to, asked.values()))
                onward = [look.after(dict(zip(asked, each, strict=True))) for each in every]
            waiting += [
                each
                for each in onward
                if isinstance(each, Point)
                and each.state == real.state
                and each.answers == real.answers[: len(each.answers)]
            ]
