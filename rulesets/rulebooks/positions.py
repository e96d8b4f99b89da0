"""A fight as a graph of positions, for exact odds and the solver.

A position is a point in the code with the state and the values that are still needed there, so
paths that come to the same thing meet. A roll leads to its distinct results, and not to its faces.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import product
from math import inf, prod
from typing import Any, NamedTuple, NoReturn, TypeAlias

from msgspec import Struct, msgpack

from rulesets.engine.contract import Choice, Fault, Questions, Table
from rulesets.engine.rehearsal import Rehearsal
from rulesets.engine.runner import Fight

from .checking.code import Op
from .formulas.dice import MOST_WAYS, TooManyWays, chances
from .recall import Recall
from .running.play import Play
from .running.program import placed
from .running.state import Bout
from .system import RulebookSystem

__all__ = ["Chance", "Decision", "Over", "Position", "Positions", "TooManyWays"]

_pack, _unpack = msgpack.Encoder().encode, msgpack.Decoder(Bout).decode
_NEW_TURN = 0


class Position(NamedTuple):
    at: int
    state: bytes
    me: int | None = None
    values: tuple[Any, ...] = ()
    goes_again: bool = False


class Over(Struct, frozen=True):
    winners: tuple[str, ...]


Next: TypeAlias = Position | Over


class Chance(Struct, frozen=True):
    """Where a position leads with nobody deciding, and how likely each is."""

    outcomes: dict[Next, float]


class Decision(Struct, frozen=True):
    """Several questions are a sealed choice. `after` takes a whole answer to each."""

    questions: Questions
    after: Callable[[Mapping[str, Choice]], Next]


class _Each(tuple[Any, ...]):
    """A dict of values by seat, made hashable."""


class Positions:
    """`state` is one between turns, as from `runner.opening_state`. `look` can raise `Fault`."""

    def __init__(self, system: RulebookSystem, state: Bout) -> None:
        self._program, self._ops = system.program, system.program.code.ops
        self._system = system
        self._live = _live_slots(self._ops)
        self._table = _Scripted()
        self._rolls = Recall[dict[Position, float]]()
        self.runs = 0  # how many ways have been followed, as a measure of the work done
        play = self._program.play(_unpack(_pack(state)), self._table)
        self._horizon = self._last_distinct_round(play)
        self.opening = self._position(play, _NEW_TURN)

    def look(self, position: Position) -> Chance | Decision:
        play, at = self._restored(position), position.at
        if at == _NEW_TURN:
            onward = self._run(play, self._program.begin_turn(play))
            return Chance({onward: 1.0})
        op = self._ops[at]
        if op.pools:
            return self._rolled(position, play, op)
        self._table.choices = None
        try:
            return Chance({self._run(play, self._step(play, at)): 1.0})  # Nobody is left to ask.
        except _Asked as asked:
            return Decision(asked.questions, lambda choices: self._answered(position, choices))

    def state_of(self, position: Position) -> Bout:
        """Its round stops counting once the rules can't tell one round from the next."""
        return _unpack(position.state)

    def position_of(self, fight: Fight) -> Next:
        """Where a stored fight stands, at its open prompt."""
        rehearsal = Rehearsal(self._system, fight, _Scripted())
        assert isinstance(rehearsal.state, Bout)
        play = self._program.play(rehearsal.state, rehearsal)
        at = self._program.begin_turn(play)
        with suppress(_Asked):
            while at > 0:
                at = self._step(play, at)
        return self._position(play, max(at, _NEW_TURN))

    def _answered(self, position: Position, choices: Mapping[str, Choice]) -> Next:
        play, self._table.choices = self._restored(position), choices
        return self._run(play, self._step(play, position.at))

    def _rolled(self, position: Position, play: Play, op: Op) -> Chance:
        where = position._replace(state=b"")
        met = self._rolls.get(where, play.state, lambda: self._met(position.at, play, op))
        outcomes: dict[Next, float] = defaultdict(float)
        for halfway, chance in met.items():
            restored = self._restored(halfway._replace(state=position.state))
            outcomes[self._run(restored, halfway.at)] += chance
        return Chance(dict(outcomes))

    def _met(self, roll_at: int, play: Play, op: Op) -> dict[Position, float]:
        """Results first go through the ops that change nothing, after which most of them meet."""
        ops, [slot], values, me = self._ops, op.writes, play.values, play.me
        met: dict[Position, float] = defaultdict(float)
        for totals, chance in self._results(play, op):
            play.values, play.me, play.state.work = values.copy(), me, 0
            play.values[slot], at = totals, roll_at + 1
            while at > 0 and ops[at].is_pure:
                at = self._step(play, at)
            met[self._part_way(play, at, b"")] += chance
        return met

    def _results(self, play: Play, op: Op) -> Iterator[tuple[dict[int, int], float]]:
        assert op.pools
        try:
            results = {seat: chances(pool) for seat, pool in op.pools(play).items()}
        except Fault as fault:
            raise placed(fault, op.path) from None
        if (ways := prod(map(len, results.values()))) > MOST_WAYS:
            raise TooManyWays
        self.runs += ways
        totals, shares = (
            product(*results.values()),
            product(*(r.values() for r in results.values())),
        )
        for total, share in zip(totals, shares, strict=True):
            yield dict(zip(results, total, strict=True)), prod(share)

    def _run(self, play: Play, at: int) -> Next:
        """Go on to the next roll, question or turn."""
        self.runs += 1
        ops = self._ops
        while at > 0 and not (ops[at].asks or ops[at].pools):
            at = self._step(play, at)
        if at <= 0:
            self._program.end_turn(play)
        return self._position(play, max(at, _NEW_TURN))

    def _step(self, play: Play, at: int) -> int:
        try:
            return self._ops[at].run(play) or at + 1
        except Fault as fault:
            raise placed(fault, self._ops[at].path) from None

    def _position(self, play: Play, at: int) -> Next:
        state = play.state
        if state.result:
            return Over(state.result.winners)
        state.work = 0
        if state.round > self._horizon:
            state.round = int(self._horizon)
        packed = _pack(state)
        return Position(at, packed) if at == _NEW_TURN else self._part_way(play, at, packed)

    def _part_way(self, play: Play, at: int, packed: bytes) -> Position:
        values = [play.values[slot] for slot in self._live[at]] if at > 0 else []
        frozen = [_Each(value.items()) if type(value) is dict else value for value in values]
        return Position(at, packed, play.me, tuple(frozen), play.goes_again)

    def _restored(self, position: Position) -> Play:
        play = self._program.play(_unpack(position.state), self._table)
        play.me, play.goes_again = position.me, position.goes_again
        for slot, value in zip(self._live[position.at], position.values, strict=False):
            play.values[slot] = dict(value) if type(value) is _Each else value
        return play

    def _last_distinct_round(self, play: Play) -> float:
        """From this round on, every comparison of `round` comes out the same."""
        code = self._program.code
        if code.round_uses > len(code.round_marks) or play.state.last_round:
            return inf
        return max([0, *(int(mark(play)) for mark in code.round_marks)]) + 1


def _live_slots(ops: list[Op]) -> list[list[int]]:
    """For each op, the slots that may yet be read before they are written."""
    live = [frozenset[int]()] * len(ops)
    is_settled = False
    while not is_settled:
        is_settled = True
        for at in reversed(range(1, len(ops))):
            op = ops[at]
            onward = [label.at for label in op.jumps if label.at > 0] + [at + 1] * op.goes_on
            needed = op.reads | (frozenset[int]().union(*(live[to] for to in onward)) - op.writes)
            if needed != live[at]:
                live[at], is_settled = needed, False
    return [sorted(slots) for slots in live]


class _Asked(Exception):
    def __init__(self, questions: Questions) -> None:
        self.questions = questions


class _Scripted(Table):
    """Answers with the choices that it was given, or else hands the questions back."""

    keeps_log = False
    choices: Mapping[str, Choice] | None = None

    def ask_together(self, questions: Questions | Callable[[], Questions]) -> dict[str, Choice]:
        if self.choices is not None:
            return dict(self.choices)
        if asked := questions() if callable(questions) else questions:
            raise _Asked(asked)
        return {}

    def roll(self, seat: str, sides: int, why: str) -> NoReturn:
        raise RuntimeError("A position's rolls are listed, and never rolled.")

    def _ignore(self, *args: Any, **facts: Any) -> None:
        pass

    say = whisper = scene = interrupts = _ignore
