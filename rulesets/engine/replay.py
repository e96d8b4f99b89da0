"""The part of checking a log that plays it again, to see that the rules give what it says."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from msgspec import structs

from . import runner
from .contract import Illegal, Question
from .contract.shapes import plain
from .dice import FairDice
from .export import Entry
from .log import Answer, Answered, Began, Commanded, Interrupt, Line, Sealed, Step, Undone
from .runner import AnySystem, Fight, Progress, Prompt
from .text import line_text, listed


class Replay:
    """Takes entries that a `Ledger` has passed, and raises `Illegal` at one that doesn't hold."""

    _progress: Progress

    def __init__(
        self,
        system: AnySystem,
        seats: Sequence[str],
        interrupts: Sequence[Interrupt],
        returned_to: Collection[int],
    ) -> None:
        self._system, self._seats, self._interrupts = system, seats, interrupts
        self._returned_to = returned_to
        self._round = 0
        self._checkpoints: dict[int, tuple[Fight, int]] = {}  # with the prompt that led there
        self._seals: dict[tuple[str, str], tuple[str, Question]] = {}  # by place and seat

    def add(self, entry: Entry) -> None:
        record = entry.record
        if isinstance(record, Sealed):
            prompt = self._prompt
            if record.seat not in prompt.questions:
                raise Illegal(f"{record.seat} wasn't asked for a choice.")
            question = prompt.questions[record.seat]
            self._seals[prompt.place, record.seat] = record.commitment, question
        elif isinstance(record, Step):
            if entry.round != self._round:
                raise Illegal(f"It says round {entry.round}, but this was round {self._round}.")
            self._progress = self._play(record)
            self._round = self._progress.state.round
            _compare(record, self._progress)
            if entry.sequence in self._returned_to:
                self._checkpoints[entry.sequence] = self._progress.fight, record.prompt

    @property
    def _prompt(self) -> Prompt:
        assert self._progress.prompt, "The ledger lets nothing but an undo follow a result."
        return self._progress.prompt

    def _play(self, step: Step) -> Progress:
        system, dice = self._system, FairDice(step.secret, step.nonces)
        match step:
            case Began(setup=setup):
                # Many JSON tools reorder an object's keys, so the seats' order is the cast's.
                sheets = {seat: setup.sheets[seat] for seat in self._seats if seat in setup.sheets}
                setup = structs.replace(setup, sheets=sheets | setup.sheets)
                return runner.begin(system, setup, dice, self._prepared(0, 0))
            case Answered(answers=answers):
                if [answer.seat for answer in answers] != (asked := list(self._prompt.questions)):
                    raise Illegal(f"The rules ask for a choice from {listed(asked)}.")
                for answer in answers:
                    self._check_answer(answer)
                choices = {answer.seat: answer.choice for answer in answers}
                return runner.answer(system, self._fight_at(step), choices, dice)
            case Commanded(command=command):
                return runner.logged_command(system, self._fight_at(step), command, dice)
        assert isinstance(step, Undone)
        fight, prompt = self._checkpoints[step.back_to]
        return runner.resume(system, runner.prepare(fight, self._prepared(prompt + 1, step.prompt)))

    def _fight_at(self, step: Step) -> Fight:
        return runner.prepare(self._progress.fight, self._prepared(step.prompt, step.prompt))

    def _prepared(self, first: int, last: int) -> list[Interrupt]:
        """The interrupts that the GM prepared while one of these prompts was open."""
        return [each for each in self._interrupts if first <= each.prepared_at <= last]

    def _check_answer(self, answer: Answer) -> None:
        prompt = self._prompt
        question = prompt.questions[answer.seat]
        commitment, as_sealed = self._seals.pop((prompt.place, answer.seat), ("", question))
        if commitment == answer.commitment:
            question = as_sealed  # A command may have reworded it since.
        elif prompt.is_sealed:
            raise Illegal(f"{answer.seat}'s choice isn't the last one that was sealed.")
        if answer.label != (label := question.describe(answer.choice)):
            raise Illegal(f"{answer.seat}'s choice was “{label}”, not “{answer.label:.200}”.")


def _compare(step: Step, progress: Progress) -> None:
    for logged, due in zip_longest(step.lines, progress.lines):
        if logged != due:
            says, give = _quoted(logged), _quoted(due)
            if says == give:
                raise Illegal(f"The data behind {says} isn't what the rules give.")
            raise Illegal(f"It says {says} where the rules give {give}.")
    for key in "cards", "board", "result":
        if plain(getattr(step, key)) != plain(getattr(progress, key)):
            raise Illegal(f"What it has under “{key}” isn't what the rules give.")


def _quoted(line: Line | None) -> str:
    return f"“{line_text(line).removesuffix('.'):.300}”" if line else "nothing"
