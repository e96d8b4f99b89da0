"""Where things go in the Lab's two charts. The templates draw them as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from rulesets.lab.tally import Rate

LEFT, RIGHT, TOP, BOTTOM = 44, 392, 12, 192  # the plot, in a view box of 400 by 236
MOST_BARS = 24
MOST_LABELS = 8
LETTER_WIDTH = 7


class Tick(NamedTuple):
    at: int
    label: str


class Column(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    label: str
    share: float


class Dot(NamedTuple):
    x: int
    y: int
    top: int
    bottom: int


@dataclass(frozen=True)
class Chart:
    across: list[Tick]
    up: list[Tick]
    columns: Sequence[Column] = ()
    dots: Sequence[Dot] = ()
    is_joined: bool = False


def histogram(lengths: Mapping[int, int]) -> Chart:
    """Fights by their number of rounds, with neighbouring lengths joined if there are many."""
    first, last, fights = min(lengths), max(lengths), sum(lengths.values())
    span = ceil((last - first + 1) / MOST_BARS)
    starts = range(first, last + 1, span)
    shares = [sum(lengths.get(n, 0) for n in range(s, s + span)) / fights for s in starts]
    step = next(step for step in (0.02, 0.05, 0.1, 0.25) if max(shares) <= step * 4)
    width = (RIGHT - LEFT) // len(starts)
    columns, across = [], []
    for n, (start, share) in enumerate(zip(starts, shares, strict=True)):
        x, height = LEFT + n * width, ceil(share / (step * 4) * (BOTTOM - TOP))
        label = str(start) if span == 1 else f"{start} to {start + span - 1}"
        columns.append(Column(x + 1, BOTTOM - height, width - 2, height, label, share))
        if n % ceil(len(starts) / MOST_LABELS) == 0:
            across.append(Tick(x + width // 2, str(start)))
    return Chart(across, _scale(step), columns=columns)


def curve(labels: Sequence[str], rates: Sequence[Rate], numbers: Sequence[float] | None) -> Chart:
    """Win rates with their intervals. Numbers are placed to scale, and choices evenly."""
    places = numbers or range(len(labels))
    slot = (RIGHT - LEFT) / len(labels)
    scale = (RIGHT - LEFT - slot) / (places[-1] - places[0])
    across: list[Tick] = []
    dots = []
    for place, label, rate in zip(places, labels, rates, strict=True):
        x = round(LEFT + slot / 2 + (place - places[0]) * scale)
        if not numbers:
            across.append(Tick(x, _shortened(label, int(slot // LETTER_WIDTH))))
        elif not across or x - across[-1].at > len(label) * LETTER_WIDTH + 4:
            across.append(Tick(x, label))
        if rate.out_of:
            low, high = rate.interval()
            dots.append(Dot(x, _height(rate.share), _height(high), _height(low)))
    return Chart(across, _scale(0.25), dots=dots, is_joined=bool(numbers))


def _height(share: float) -> int:
    return round(BOTTOM - share * (BOTTOM - TOP))


def _scale(step: float) -> list[Tick]:
    return [Tick(_height(n / 4), f"{n * step:.0%}") for n in range(5)]


def _shortened(label: str, letters: int) -> str:
    return label if len(label) <= letters else f"{label[: letters - 1]}…"
