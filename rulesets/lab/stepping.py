"""A line of play through a solved duel, which a designer follows a choice at a time."""

import re
from collections.abc import Sequence
from math import prod
from random import Random
from typing import NamedTuple

from msgspec import structs

from rulesets.engine import runner
from rulesets.engine.contract import Illegal
from rulesets.engine.log import Line, Setup
from rulesets.engine.runner import AnySystem, Progress
from rulesets.rulebooks.running.state import Bout

from .solver.answers import answers_to, is_decision
from .solver.playbook import Playbook
from .solver.worth import Appraiser, Move

# Each page plays all of its line again, in a web process.
MOST_PROMPTS = 300
MOST_WORK = 30_000  # of a rulebook's steps and dice
MOST_PAIRS = 2_500  # of moves, to be weighed at one position
_STEP = re.compile(r"([0-9]{1,3})\.([0-9]{1,3})\.([0-9]{1,6})")
_NO_SUCH_LINE = "This duel has no such line of play."


class Step(NamedTuple):
    """Each seat's answer, by its place among `answers_to` the question, and the dice's seed."""

    first: int = 0
    second: int = 0
    throw: int = 0


def written(line: Sequence[Step]) -> str:
    return "-".join(".".join(map(str, step)) for step in line)


def read_line(text: str) -> list[Step]:
    """Its first step is the duel's beginning, which has only dice."""
    steps = [_STEP.fullmatch(each) for each in text.split("-", MOST_PROMPTS + 1)] if text else []
    if not all(steps):
        raise Illegal(_NO_SUCH_LINE)
    return [Step(*map(int, step.groups())) for step in steps if step] or [Step()]


class Standing:
    """Where a line leads: to the next choice, past any prompt that has only one answer.

    `picks` and `lines` are those of its last step.
    """

    progress: Progress

    def __init__(
        self, system: AnySystem, setup: Setup, playbook: Playbook, line: Sequence[Step]
    ) -> None:
        self.seats, self._system, self._rng = playbook.seats, system, Random()
        self._prompts = self._work = 0
        self.picks: dict[str, str] = {}
        for number, step in enumerate(line):
            self._rng.seed(f"{number}:{step.throw}")
            self.lines: list[Line] = []
            if number:
                self._choose(step)
            else:
                self._reach(
                    runner.begin(system, structs.replace(setup, typed_rolls=False), self._roll)
                )
            while (prompt := self.progress.prompt) and not self.has_choice and not self.is_too_long:
                self._answer(dict.fromkeys(prompt.questions, 0))
        self._appraiser = Appraiser(system, setup, playbook)
        asked = prompt.questions.values() if (prompt := self.progress.prompt) else ()
        is_small = prod(len(answers_to(question)) for question in asked) <= MOST_PAIRS
        self._position = self._appraiser.position_of(self.progress) if is_small else None

    @property
    def has_choice(self) -> bool:
        return bool(self.progress.prompt and is_decision(self.progress.prompt.questions))

    @property
    def is_too_long(self) -> bool:
        return self._prompts >= MOST_PROMPTS or self._work >= MOST_WORK

    def score(self, seat: str) -> float | None:
        return self._appraiser.playbook.value(self._position, seat)

    def moves(self, seat: str) -> list[Move]:
        """None unless it has a choice. Where it has no `score`, they have no figures."""
        question = self.progress.prompt.questions.get(seat) if self.progress.prompt else None
        if not question or len(choices := answers_to(question)) < 2:
            return []
        if self._position:
            return self._appraiser.moves(self._position, seat)
        return [Move(choice, question.describe(choice), 0, 0) for choice in choices]

    def _choose(self, step: Step) -> None:
        if self.is_too_long or not self.progress.prompt:
            raise Illegal(_NO_SUCH_LINE)
        self.picks = self._answer(dict(zip(self.seats, step, strict=False)))

    def _answer(self, places: dict[str, int]) -> dict[str, str]:
        assert self.progress.prompt
        questions = self.progress.prompt.questions
        try:
            choices = {seat: answers_to(q)[places[seat]] for seat, q in questions.items()}
        except IndexError:
            raise Illegal(_NO_SUCH_LINE) from None
        self._prompts += 1
        self._reach(runner.answer(self._system, self.progress.fight, choices, self._roll))
        return {seat: q.describe(choices[seat]) for seat, q in questions.items() if q.parts}

    def _reach(self, progress: Progress) -> None:
        self.progress = progress
        self.lines += progress.lines
        self._work += progress.state.work if isinstance(progress.state, Bout) else 0

    def _roll(self, seat: str, sides: int) -> int:
        return self._rng.randint(1, sides)
