"""Seats coming into a GM's fight, and what they bring with them from earlier ones."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import Signal

from encounters.models import Encounter, Seat
from rulesets.engine.contract import Carried

from .locking import LockedTable

# The fight is about to begin, or to admit a latecomer. Receivers get the `LockedTable` as `table`,
# and `seats`. They return what those carry, by name, or raise `Refused`.
arriving = Signal()


def brought_by(table: LockedTable, seats: Sequence[Seat]) -> dict[str, Carried]:
    if table.encounter.system.is_refereed:
        return {}
    replies: Any = arriving.send(Encounter, table=table, seats=seats)
    return {name: each for _, reply in replies for name, each in reply.items() if each}
