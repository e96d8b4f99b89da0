"""The counts from a run of fights, and what can be read from them."""

from collections.abc import Mapping
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import Any, TypeVar

from msgspec import Struct

CONFIDENCE = 0.95

K = TypeVar("K")


class Rate(Struct, frozen=True):
    count: int
    out_of: int

    @property
    def share(self) -> float:
        return self.count / self.out_of if self.out_of else 0.0

    def interval(self, confidence: float = CONFIDENCE) -> tuple[float, float]:
        """Wilson's interval, which stays honest near 0 and 1."""
        n, p = self.out_of, self.share
        if not n:
            return 0.0, 1.0
        z = NormalDist().inv_cdf((1 + confidence) / 2)
        middle = (p + z * z / (2 * n)) / (1 + z * z / n)
        reach = z * sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n)
        return middle - reach if self.count else 0.0, middle + reach if self.count < n else 1.0


class Spread(Struct, frozen=True):
    """How many rounds the finished fights took."""

    mean: float
    min: int
    p10: int
    median: int
    p90: int
    max: int


class Effect(Struct, frozen=True):
    """How often a rule came up for one seat, and how those fights went."""

    rule: str
    who: str  # empty for an event that is nobody's
    times: int
    happened: Rate  # of all fights
    won: Rate | None  # by `who`, of the fights in which it happened


class Count(Struct, array_like=True):
    times: int = 0
    fights: int = 0
    wins: int = 0


class Tally(Struct):
    """Whole numbers only, so that chunks add up to the same in any order. It survives JSON."""

    wins: dict[str, int]  # every seat, in seat order
    fights: int = 0
    draws: int = 0
    turns: int = 0  # the work done
    lengths: dict[int, int] = {}  # finished fights, by their number of rounds
    events: dict[str, dict[str, Count]] = {}  # by rule, then by who acted

    def count_of(self, rule: str, who: str) -> Count:
        return self.events.setdefault(rule, {}).setdefault(who, Count())

    def __add__(self, other: "Tally") -> "Tally":
        total = Tally(
            _added(self.wins, other.wins),
            self.fights + other.fights,
            self.draws + other.draws,
            self.turns + other.turns,
            dict(sorted(_added(self.lengths, other.lengths).items())),
        )
        for rule, counts in (*self.events.items(), *other.events.items()):
            for who, count in counts.items():
                summed = total.count_of(rule, who)
                summed.times += count.times
                summed.fights += count.fights
                summed.wins += count.wins
        return total

    def win(self, seat: str) -> Rate:
        return Rate(self.wins[seat], self.fights)

    @property
    def draw(self) -> Rate:
        return Rate(self.draws, self.fights)

    @property
    def unfinished(self) -> Rate:
        return Rate(self.fights - sum(self.lengths.values()), self.fights)

    @property
    def spread(self) -> Spread | None:
        if not self.lengths:
            return None
        rounds = sorted(self.lengths)
        so_far = list(accumulate(self.lengths[n] for n in rounds))
        finished = so_far[-1]
        p10, median, p90 = (
            next(n for n, seen in zip(rounds, so_far, strict=True) if seen * 100 >= finished * p)
            for p in (10, 50, 90)
        )
        mean = sum(n * fights for n, fights in self.lengths.items()) / finished
        return Spread(mean, rounds[0], p10, median, p90, rounds[-1])

    @property
    def effects(self) -> list[Effect]:
        return [
            Effect(
                rule,
                who,
                count.times,
                Rate(count.fights, self.fights),
                Rate(count.wins, count.fights) if who in self.wins else None,
            )
            for rule, counts in sorted(self.events.items())
            for who, count in sorted(counts.items())
        ]

    def summary(self) -> dict[str, Any]:
        """What `simulate --json` prints."""
        return {
            "fights": self.fights,
            "win": {seat: self.win(seat).share for seat in self.wins},
            "draw": self.draw.share,
            "unfinished": self.unfinished.share,
            "intervals": {
                "confidence": CONFIDENCE,
                "win": {seat: self.win(seat).interval() for seat in self.wins},
                "draw": self.draw.interval(),
                "unfinished": self.unfinished.interval(),
            },
            "rounds": self.spread,
            "lengths": dict(sorted(self.lengths.items())),
        }


def _added(ones: Mapping[K, int], others: Mapping[K, int]) -> dict[K, int]:
    return {key: ones.get(key, 0) + others.get(key, 0) for key in {**ones, **others}}
