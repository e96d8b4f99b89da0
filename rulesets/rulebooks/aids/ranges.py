"""What a formula comes to, over every way that its dice, and the rolls that it names, can fall."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import prod
from random import Random
from typing import Any

from msgspec import Struct

from rulesets.engine.contract import Fault
from rulesets.engine.text import listed

from ..format import label_of
from ..formulas.dice import Pool, chances
from ..formulas.syntax import names_in
from ..formulas.values import SEAT, UNKNOWN
from ..limits import MOST_EXPLOSIONS
from ..numbers import shown
from ..problems import Path
from .opening import opening
from .survey import Compiled, Survey, survey_of

CAN_STOP = "This can stop a fight"
MOST_WORK = 400_000  # ways for the dice to fall, times the characters that are worked out for each
MOST_LISTED = 40_000  # steps to list one pool's totals
MOST_THROWS = 400  # for an estimate, where there are too many ways
MOST_EARLIER = 8  # steps that a formula depends on
MOST_WORDS = 6


class _Unknowable(Exception):
    """It depends on what someone picks, or on how the fight has gone."""


class _Earlier(Struct, frozen=True):
    """A `roll` or a `let` that the formula reads."""

    formula: Compiled
    slot: int
    bare_slot: int | None  # of a roll's dice alone
    is_each: bool


def comes_to(data: Any, path: Path) -> str:
    """As in “2 to 12, 7 on average”. Empty if there is nothing to add to the formula itself."""
    survey = survey_of(data)
    formula = survey.formulas.get(path)
    if not formula or formula.value.type.kind not in ("number", "flag", "word"):
        return ""
    if formula.text.lstrip("-").isdigit() or formula.text in ("true", *survey.words):
        return ""
    try:
        reckoning = _Reckoning(survey, path)
        found, is_exact = reckoning.results()
    except Fault as fault:
        return f"{CAN_STOP}: {fault}"
    except (_Unknowable, ArithmeticError, LookupError, TypeError, ValueError):
        return ""  # The last four come of a part that is broken, which the checker reports.
    return _in_words(found, formula.value.type.kind, is_exact) + reckoning.caveat()


class _Reckoning:
    def __init__(self, survey: Survey, path: Path) -> None:
        self.survey, self.formula = survey, survey.formulas[path]
        self.play = opening(survey, path)
        self.me, self.other = self.play.me, int(not self.play.me)
        self.earlier: dict[int, _Earlier] = {}
        self._follow(path)
        self.formulas = [*(step.formula for step in self.earlier.values()), self.formula]
        self.names = {name for each in self.formulas for _, name in names_in(each.text)}
        self.is_of_both = bool(self.names & {"rival", "target"})

    def _follow(self, path: Path, depth: int = 0) -> None:
        """Find the earlier steps that the formula at this path reads, the earliest first."""
        survey, formula = self.survey, self.survey.formulas[path]
        is_faulty = any(problem.path == path for problem in survey.problems)
        if is_faulty or formula.value.type == UNKNOWN or depth + len(self.earlier) > MOST_EARLIER:
            raise _Unknowable
        names = survey.scopes[path][0].names
        for name, local in names.items():
            if local.slot not in formula.value.reads:
                continue
            if name == "target" and local.type == SEAT and "enemies" in self._aim(path):
                self.play.values[local.slot] = {self.me: self.other}
                continue
            name = name.removeprefix("natural ")
            slot, bare = names[name].slot, names.get(f"natural {name}")
            if slot not in self.earlier:
                source = self._source(slot)
                self._follow(source, depth + 1)
                dice = bare.slot if bare else None
                self.earlier[slot] = _Earlier(survey.formulas[source], slot, dice, local.is_each)

    def _aim(self, path: Path) -> str:
        move = self.survey.book.moves.get(str(path[1])) if path[0] == "moves" else None
        return move.target.replace("foes", "enemies") if move else ""

    def _source(self, slot: int) -> Path:
        """The formula of the one step that gives a name its value."""
        formulas, namers = self.survey.formulas, set(self.survey.namers.get(slot, ()))
        step = namers.pop()[:-1] if len(namers) == 1 else ()
        source = next((at for key in ("roll", "be") if (at := (*step, key)) in formulas), None)
        if not source or (*step, "when") in formulas:
            raise _Unknowable
        is_rerolled = any(op.path == step and op.jumps for op in self.survey.ops)
        if is_rerolled or formulas[*step, "by"].text not in ("me", "everyone", "nobody"):
            raise _Unknowable
        return source

    def results(self) -> tuple[dict[Any, float], bool]:
        """Each result with its chance, and whether that is exact."""
        pools = dict(self._pools())
        length = sum(len(each.text) for each in self.formulas) + 10
        is_exact = all(map(_can_be_listed, pools.values()))
        is_exact = is_exact and prod(len(chances(p)) for p in pools.values()) * length <= MOST_WORK
        ways = _every_way if is_exact else _some_ways
        found: dict[Any, float] = defaultdict(float)
        for totals, chance in ways(list(pools.values())):
            for (slot, seat), total in zip(pools, totals, strict=True):
                self.play.values[slot][seat] = total
            found[self._work_out()] += chance
        return found, is_exact

    def _pools(self) -> Iterator[tuple[tuple[int, int], Pool]]:
        rollers = [(step.formula, self._seats(step)) for step in self.earlier.values()]
        for formula, seats in *rollers, (self.formula, [self.me]):
            for term in formula.terms:
                if any(size.reads for size in term.sizes):
                    raise _Unknowable
                self.play.values[term.slot] = {}
                for seat in seats:
                    self.play.me = seat
                    yield (term.slot, seat), term.pool(self.play)

    def _seats(self, step: _Earlier) -> list[int]:
        return [self.me, self.other] if step.is_each and self.is_of_both else [self.me]

    def _work_out(self) -> Any:
        play, values = self.play, self.play.values
        play.state.work = 0
        for step in self.earlier.values():
            totals, dice = {}, {}
            for seat in self._seats(step):
                play.me = seat
                totals[seat] = step.formula.value.run(play)
                dice[seat] = sum(values[term.slot][seat] for term in step.formula.terms)
            values[step.slot] = totals if step.is_each else totals[self.me]
            if step.bare_slot is not None:
                values[step.bare_slot] = dice if step.is_each else dice[self.me]
        play.me = self.me
        return self.formula.value.run(play)

    def caveat(self) -> str:
        """Whose numbers these are, and when."""
        book, seats, said = self.survey.book, self.play.seats, []
        owned = self.names & {*book.fields, *(n for n, t in book.tracks.items() if not t.shared)}
        if owned:
            against = f" against {seats[self.other].name}" if self.is_of_both else ""
            said.append(f"for {seats[self.me].name}{against}")
        if self.names & book.options.keys():
            said.append("with the usual options")
        if self.names & {*book.tracks, *book.conditions, *_CHANGING}:
            said.append("as a fight starts")
        return "".join(f", {part}" for part in said)


_CHANGING = ("round", "standing", "count", "total", "first", "highest", "lowest", "link")


def _can_be_listed(pool: Pool) -> bool:
    count, sides = pool.throw.count, pool.throw.sides * (1 + pool.explodes * MOST_EXPLOSIONS)
    steps = sides**count if pool.keep else count * count * sides * sides // 2
    return sides <= 10_000 and (count == 1 or steps <= MOST_LISTED)


def _every_way(pools: list[Pool]) -> Iterator[tuple[list[int], float]]:
    for way in product(*(chances(pool).items() for pool in pools)):
        yield [total for total, _ in way], prod(chance for _, chance in way)


def _some_ways(pools: list[Pool]) -> Iterator[tuple[list[int], float]]:
    rng = Random(0)

    def face(pool: Pool, left: int = MOST_EXPLOSIONS) -> int:
        number = rng.randint(pool.throw.low, pool.throw.high)
        again = pool.explodes and left and number == pool.throw.high
        return number + (face(pool, left - 1) if again else 0)

    dice = sum(pool.throw.count * (1 + pool.explodes * MOST_EXPLOSIONS) for pool in pools)
    throws = max(min(MOST_THROWS, MOST_LISTED // max(dice, 1)), 1)
    for _ in range(throws):
        yield [p.total([face(p) for _ in range(p.throw.count)]) for p in pools], 1 / throws


def _in_words(found: dict[Any, float], kind: str, is_exact: bool) -> str:
    about = "" if is_exact else "about "
    if kind == "flag":
        if len(found) == 1 and is_exact:
            return "True" if True in found else "False"
        return f"True {about}{_percent(found.get(True, 0))} of the time"
    if kind == "word":
        likeliest = sorted(found, key=lambda word: -found[word])[:MOST_WORDS]
        shares = [f"{label_of(word)} {about}{_percent(found[word])}" for word in likeliest]
        return listed(shares) if len(found) > 1 else label_of(likeliest[0])
    mean = float(sum(number * chance for number, chance in found.items()))
    if not is_exact:
        return f"About {mean:,.0f} on average"
    if len(found) == 1:
        return shown(*found)
    return f"{shown(min(found))} to {shown(max(found))}, {_trimmed(mean, 2)} on average"


def _percent(share: float) -> str:
    if 0 < share < 0.001 or 0.999 < share < 1 - 1e-12:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{_trimmed(100 * share, 1)}%"


def _trimmed(number: float, places: int) -> str:
    return f"{round(number, places) + 0:.{places}f}".rstrip("0").rstrip(".")
