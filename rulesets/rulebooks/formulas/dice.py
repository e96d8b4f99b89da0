"""The dice in a formula. They are thrown first, and the formula then reads what they came to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, floor, prod
from typing import TYPE_CHECKING

from msgspec import Struct

from rulesets.engine.contract import Fault, Throw

from ..limits import MOST_DICE, MOST_EXPLOSIONS, MOST_SIDES
from ..problems import Mistake
from ..running.play import Play
from .syntax import ONE, Node
from .values import NUMBER, Value

if TYPE_CHECKING:
    from ..checking.code import Code

MOST_WAYS = 1_000_000  # that are gone through to list one roll's results


class TooManyWays(Exception):
    """A roll has too many results to list."""


class Pool(Struct, frozen=True):
    """Some dice, and how they are read."""

    throw: Throw
    explodes: bool = False  # a die at its highest is rolled again, and added
    keep: int = 0  # that many of the highest or, below 0, of the lowest
    success: int | None = None  # count the dice that reach this, in place of adding them

    def total(self, dice: Sequence[int]) -> int:
        if self.keep:
            dice = sorted(dice, reverse=self.keep > 0)[: abs(self.keep)]
        return sum(dice) if self.success is None else sum(die >= self.success for die in dice)


class Term(Struct, frozen=True):
    """A pool as a formula gives it."""

    slot: int  # where each roller's total goes
    sizes: tuple[Value, ...]  # the count, the lowest and highest faces, and any mark of success
    explodes: bool
    keep: int
    is_one_die: bool  # whose line in the log says all that there is to say

    def pool(self, play: Play) -> Pool:
        count, low, high, *success = (floor(size.run(play)) for size in self.sizes)
        if cause := impossible(count, low, high):
            raise Fault(cause)
        return Pool(Throw(count, low, high), self.explodes, self.keep, *success)


def term(node: Node, code: "Code") -> Value:
    if code.dice is None:
        raise Mistake("dice can't be rolled here. Roll them in a “roll” step, and use its name.")
    is_range = node.kind == "range"
    parts = (ONE, *node.parts) if is_range else (node.parts[0], ONE, *node.parts[1:])
    count, low, high = (floor(part.number) if part.kind == "number" else None for part in parts[:3])
    known = (1, 1) if low is None or high is None else (low, high)
    if cause := impossible(1 if count is None else count, *known):
        raise Mistake(cause)
    sizes = tuple(code.part(part, NUMBER) for part in parts)
    slot = code.slot()
    code.dice.append(Term(slot, sizes, "!" in node.word, kept(node), count == 1 and not node.word))
    code.reads.add(slot)
    return Value(NUMBER, lambda play: play.values[slot][play.me])


def kept(node: Node) -> int:
    """As `Pool.keep` has it."""
    keep = node.word.removeprefix("!")
    count = int(keep[2:] or 1) * (1 if keep.startswith("kh") else -1) if keep else 0
    if keep and not count:
        raise Mistake("a roll must keep at least one die.")
    return count


def impossible(count: int, low: int, high: int) -> str:
    if not 0 <= count <= MOST_DICE:
        return f"a roll can have up to {MOST_DICE} dice, not {count:,}."
    if not 1 <= high - low + 1 <= MOST_SIDES:
        return f"a die can have from 1 to {MOST_SIDES:,} sides, not {high - low + 1:,}."
    return ""


def rolled(play: Play, pools: dict[int, Pool], why: str) -> dict[int, int]:
    """Each seat's total. Every die is rolled at the table, and logged."""
    seats = play.seats
    play.spend(sum(pool.throw.count for pool in pools.values()))
    throws = {seats[seat].name: pool.throw for seat, pool in pools.items() if pool.throw.count}
    faces = play.table.throw(throws, why)
    totals = {}
    for seat, pool in pools.items():
        name = seats[seat].name
        dice = faces.get(name, [])
        if pool.explodes:
            dice = [_exploded(play, name, pool.throw, face) for face in dice]
        totals[seat] = pool.total(dice)
    return totals


def _exploded(play: Play, name: str, throw: Throw, face: int) -> int:
    total = face
    for _ in range(MOST_EXPLOSIONS):
        if face != throw.high:
            break
        play.spend(1)
        [face] = play.table.throw({name: Throw(1, throw.low, throw.high)}, "an exploding die")[name]
        total += face
    return total


@lru_cache(maxsize=256)
def chances(pool: Pool) -> dict[int, float]:
    """The pool's distinct totals, each with its chance. Raises `TooManyWays`."""
    count, die = pool.throw.count, _one_die(pool)
    totals: dict[int, float] = defaultdict(float)
    if 0 < abs(pool.keep) < count:
        if comb(len(die) + count - 1, count) * count > MOST_WAYS:
            raise TooManyWays
        for dice in combinations_with_replacement(die, count):
            orders = factorial(count) // prod(map(factorial, Counter(dice).values()))
            totals[pool.total(dice)] += orders * prod(die[face] for face in dice)
        return dict(totals)
    totals[0], ways = 1.0, 0
    for _ in range(count):
        if (ways := ways + len(totals) * len(die)) > MOST_WAYS:
            raise TooManyWays
        before, totals = totals, defaultdict(float)
        for face, chance in die.items():
            worth = pool.total([face])
            for total, so_far in before.items():
                totals[total + worth] += so_far * chance
    return dict(totals)


def _one_die(pool: Pool) -> dict[int, float]:
    faces = range(pool.throw.low, pool.throw.high + 1)
    last = MOST_EXPLOSIONS if pool.explodes else 0
    if len(faces) * (last + 1) > MOST_WAYS // 100:
        raise TooManyWays
    die: dict[int, float] = defaultdict(float)
    for explosions in range(last + 1):
        for face in faces if explosions == last else faces[:-1]:
            die[explosions * faces[-1] + face] += len(faces) ** -(explosions + 1)
    return die
