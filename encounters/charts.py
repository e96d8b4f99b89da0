"""HP over time, as percentages for an SVG. However long the fight, it reads a bounded sample."""

from collections.abc import Sized
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from rulesets.engine.contract import Bar
from rulesets.engine.log import Step

from .models import Entry
from .viewers import Shown, Viewer

MOST_POINTS = 100
MOST_TICKS = 7
REACH = 100  # how many entries back from a sampled one to look for a step


@dataclass(frozen=True)
class Tick:
    x: float
    label: str


@dataclass(frozen=True)
class Series:
    seat: str
    points: str
    first: int
    last: int
    at_ticks: list[int | None]


@dataclass(frozen=True)
class Plot:
    top: int
    series: list[Series]


@dataclass(frozen=True)
class Chart:
    plots: list[Plot]  # duelists share one; a party's lines would tangle, so each has its own
    ticks: list[Tick]
    hidden: list[str]  # seats whose numbers the GM keeps back
    is_sampled: bool


def hp_chart(viewer: Viewer) -> Chart | None:
    entries = _sample(viewer)
    if len(entries) < 2:
        return None
    moments = [
        {card.seat: card.bars[0] for card in entry.record.cards}
        for entry in entries
        if isinstance(entry.record, Step)
    ]
    marked = _round_ends(entries)
    ticks = [Tick(_x(n, entries), str(entries[n].round) if n else "Start") for n in marked]
    hidden = [card.seat for card in viewer.cards if not card.bars[0].maximum]
    seats = [seat for seat in moments[-1] if seat not in hidden]
    groups = [seats] if viewer.encounter.system.is_duel else [[seat] for seat in seats]
    plots = [_plot(group, moments, marked) for group in groups]
    return Chart(plots, ticks, hidden, viewer.encounter.length > MOST_POINTS)


def _sample(viewer: Viewer) -> list[Shown]:
    """The first step, and the step that stood at each of some evenly spaced entries."""
    encounter, steps = viewer.encounter, viewer.entries.steps()
    marks = {encounter.length * n // MOST_POINTS for n in range(1, MOST_POINTS + 1)}
    here = OuterRef("sequence")
    standing = steps.filter(sequence__lte=here, sequence__gt=here - REACH).order_by("-sequence")
    sampled = viewer.entries.filter(sequence__in=marks).order_by()
    found = sampled.annotate(step=Subquery(standing.values("pk")[:1])).values_list("step")
    ends = {*steps.values_list("pk")[:1], *steps.reverse().values_list("pk")[:1]}
    pks = {pk for (pk,) in {*found, *ends} if pk}
    # By key alone: given the table too, a database may choose to read its whole log.
    entries = Entry.objects.filter(pk__in=pks).select_related("actor").defer("checkpoint")
    # An undo only returns to a point that the chart has already.
    return [e for e in viewer.read(entries) if not e.is_undone and e.record.kind != "undone"]


def _round_ends(entries: list[Shown]) -> list[int]:
    """Where to label the axis: the start, the end, and rounds' ends that leave room to read."""
    last = len(entries) - 1
    room, marked = last / MOST_TICKS, [0]
    for n in range(1, last):
        ends_round = entries[n].round < entries[n + 1].round
        if ends_round and n - marked[-1] >= room and last - n >= room:
            marked.append(n)
    return [*marked, last]


def _plot(seats: list[str], moments: list[dict[str, Bar]], marked: list[int]) -> Plot:
    bars = [bar for moment in moments for seat in seats if (bar := moment.get(seat))]
    top = max(1, *(max(bar.value, bar.maximum) for bar in bars))
    series = []
    for seat in seats:
        hp = {n: moment[seat].value for n, moment in enumerate(moments) if seat in moment}
        points = (f"{_x(n, moments)},{100 - 100 * max(v, 0) / top:.1f}" for n, v in hp.items())
        values, at_ticks = list(hp.values()), [hp.get(n) for n in marked]
        series.append(Series(seat, " ".join(points), values[0], values[-1], at_ticks))
    return Plot(top, series)


def _x(number: int, of: Sized) -> float:
    return round(100 * number / (len(of) - 1), 1)
