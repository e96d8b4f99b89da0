"""A group's seasons, as stretches of time."""

from datetime import datetime
from typing import NamedTuple

from encounters.models import Group


class Span(NamedTuple):
    number: int
    name: str
    since: datetime | None = None
    until: datetime | None = None

    def holds(self, moment: datetime) -> bool:
        return (self.since or moment) <= moment and (self.until is None or moment < self.until)


def spans(group: Group) -> list[Span]:
    """From the first to the one that is being played."""
    found = [Span(1, "Season 1")]
    for season in group.seasons.all():
        found[-1] = found[-1]._replace(until=season.started_at)
        found.append(Span(season.number, str(season), season.started_at))
    return found
