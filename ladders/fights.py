"""Bouts as plain values, with any ruling applied."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import BigIntegerField, QuerySet
from django.db.models.functions import Coalesce

from encounters.models import Group, Outcome, Seat

from .models import Bout
from .seasons import Span


class Fighter(NamedTuple):
    id: int  # its character's, which may have been deleted
    name: str
    side: str  # its team's name, or else its own
    outcome: str  # blank if the fight is void


class Fight(NamedTuple):
    table: int
    ended_at: datetime
    fighters: list[Fighter]

    @property
    def is_void(self) -> bool:
        return not self.fighters[0].outcome

    @property
    def winner(self) -> Fighter | None:
        return next((each for each in self.fighters if each.outcome == Outcome.WON), None)


def bouts(group: Group, ruleset: str, span: Span | None = None) -> QuerySet[Bout]:
    found = Bout.objects.filter(
        encounter__group=group, encounter__ruleset=ruleset, ended_at__isnull=False
    )
    if span and span.since:
        found = found.filter(ended_at__gte=span.since)
    if span and span.until:
        found = found.filter(ended_at__lt=span.until)
    return found


def read(chosen: QuerySet[Bout]) -> Iterator[Fight]:
    """In the order that they ended."""
    rulings = {bout.pk: bout for bout in chosen}
    seats = (
        Seat.objects.filter(encounter__bout__in=chosen, outcome__in=Outcome.values)
        .annotate(who=Coalesce("character", "former_character", output_field=BigIntegerField()))
        .order_by("encounter__bout__ended_at", "encounter", "pk")
        .values_list("encounter", "who", "name", "side", "outcome")
    )
    for table, rows in groupby(seats, key=lambda row: row[0]):
        if (bout := rulings.get(table)) and bout.ended_at:  # or it ended between the two queries
            fighters = [
                Fighter(who, name, side or name, _ruled(bout, name, played))
                for _, who, name, side, played in rows
            ]
            yield Fight(table, bout.ended_at, fighters)


def _ruled(bout: Bout, seat: str, played: str) -> str:
    if bout.is_void:
        return ""
    if not bout.is_overruled:
        return played
    if not bout.winner:
        return Outcome.DREW
    return Outcome.WON if seat == bout.winner else Outcome.LOST
