"""Where things go in the Lab's charts. The templates draw them as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from rulesets.lab.tally import Rate

LEFT, RIGHT, TOP, BOTTOM = 44, 392, 12, 192  # the plot, in a view box of 400 by 236
MOST_BARS = 24
MOST_LABELS = 8
LETTER_WIDTH = 7
SEAT_COLOURS = "crimson", "azure"


class Bar(NamedTuple):
    label: str
    share: float
    colour: str = "slate"
    margin: float = 0  # of an estimate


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
    marked: Sequence[Dot] = ()

    @property
    def line(self) -> str:
        return " ".join(f"{dot.x},{dot.y}" for dot in self.dots)


def histogram(lengths: Mapping[int, int]) -> Chart:
    """Fights by their number of rounds, with neighbouring lengths joined if there are many."""
    bars = _bars(lengths)
    shares = [share for _, _, share in bars]
    step = next(step for step in (0.02, 0.05, 0.1, 0.25) if max(shares) <= step * 4)
    width = (RIGHT - LEFT) // len(bars)
    columns, across = [], []
    for n, (tick, label, share) in enumerate(bars):
        x, height = LEFT + n * width, ceil(share / (step * 4) * (BOTTOM - TOP))
        columns.append(Column(x + 1, BOTTOM - height, width - 2, height, label, share))
        # Counted from the right, so that a gathered tail always has its label.
        if (len(bars) - 1 - n) % ceil(len(bars) / MOST_LABELS) == 0:
            across.append(Tick(x + width // 2, tick))
    return Chart(across, _scale(step), columns=columns)


def _bars(lengths: Mapping[int, int]) -> list[tuple[str, str, float]]:
    """Each bar's short and full label, and its share. The rare long fights share the last."""
    rounds, fights = sorted(lengths), sum(lengths.values())
    over = dict(zip(rounds, accumulate(lengths[n] for n in rounds), strict=True))
    most, nearly_all = (next(n for n in rounds if over[n] >= fights * p) for p in (0.9, 0.99))
    # Stalemates can be more than one fight in a hundred, and far longer than the rest.
    usual = max(n for n in rounds if n <= min(nearly_all, 2 * most))
    span = ceil((usual - rounds[0] + 1) / (MOST_BARS - 1))
    starts = range(rounds[0], usual + 1, span)
    bars = []
    for start in starts:
        label = str(start) if span == 1 else f"{start} to {start + span - 1}"
        count = sum(lengths.get(n, 0) for n in range(start, start + span))
        bars.append((str(start), label, count / fights))
    beyond = starts[-1] + span
    if count := sum(lengths[n] for n in rounds if n >= beyond):
        bars.append((f"{beyond}+", f"{beyond} or more", count / fights))
    return bars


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


def chances(scores: Mapping[int, float], marked: Sequence[int]) -> Chart:
    """A score by round, from the start at 0. The opening's dice are marked with the first round."""
    last = max(scores)

    def across(number: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * number / last)

    dots = {n: Dot(across(n), _height(score), TOP, BOTTOM) for n, score in sorted(scores.items())}
    ticks = [
        Tick(across(n), str(n or "Start")) for n in range(0, last + 1, ceil(last / MOST_LABELS))
    ]
    marks = [dots[n or 1] for n in marked if (n or 1) in dots]
    return Chart(ticks, _scale(0.25), dots=[*dots.values()], is_joined=True, marked=marks)


def _height(share: float) -> int:
    return round(BOTTOM - share * (BOTTOM - TOP))


def _scale(step: float) -> list[Tick]:
    return [Tick(_height(n / 4), f"{n * step:.0%}") for n in range(5)]


def _shortened(label: str, letters: int) -> str:
    return label if len(label) <= letters else f"{label[: letters - 1]}…"
