"""A table while one action has it to itself."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import Any

from django.db import transaction
from django.utils import timezone

from encounters import live, prepared
from encounters.models import Encounter, Entry, Seal, Seat
from encounters.prepared import Prepared, number
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.standings import seals_at
from encounters.viewers import Viewer
from rulesets.engine import runner
from rulesets.engine.contract import Illegal
from rulesets.engine.log import Notice, Record

_locked = Prepared(lambda: Encounter.objects.select_for_update().filter(pk=number("pk")))


class LockedTable:
    """Collects an action's changes, and writes them in a fixed number of queries."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer  # read afresh under the lock, so check permissions on this one
        self.encounter = viewer.encounter
        self.seats = viewer.seats
        self.entries: list[Entry] = []  # those that this action adds
        self.newly_awaited: list[Seat] = []
        self._before = _values(self.encounter)
        self._seat_changes: dict[int, dict[str, Any]] = defaultdict(dict)

    @cached_property
    def progress(self) -> runner.Progress:
        return runner.resume(self.encounter.system, self.encounter.fight)

    @cached_property
    def seals(self) -> list[Seal]:
        return seals_at(pk=self.encounter.pk)

    def seat(self, pk: int) -> Seat:
        for seat in self.seats:
            if seat.pk == pk:
                return seat
        raise Refused("That seat isn't at this table.")

    def own_seat(self, pk: int) -> Seat:
        seat = self.seat(pk)
        if not self.viewer.plays(seat):
            raise NotAllowed(f"You don't play {seat.name}.")
        return seat

    def require_gm(self) -> None:
        if not self.viewer.is_gm:
            raise NotAllowed("Only this table's GM can do that.")

    def require_running(self) -> None:
        if not self.encounter.is_running:
            raise Stale(
                "The fight hasn't begun." if self.encounter.is_open else "The fight is over."
            )

    def require_open(self) -> None:
        if not self.encounter.is_open:
            raise Stale("It is too late: this table has begun or been called off.")

    def change(self, seat: Seat, **fields: Any) -> None:
        for name, value in fields.items():
            if getattr(seat, name) != value:
                setattr(seat, name, value)
                self._seat_changes[seat.pk][name] = value

    def append(self, record: Record, **fields: Any) -> Entry:
        encounter = self.encounter
        encounter.length += 1
        entry = Entry(
            encounter=encounter,
            sequence=encounter.length,
            kind=record.kind,
            round=encounter.round,
            record=record,
            **{"actor": self.viewer.person.user, **fields},
        )
        self.entries.append(entry)
        return entry

    def notice(self, text: str) -> None:
        self.append(Notice(text))

    def rewrite(self) -> None:
        """Have open pages draw everything again, not just the panel and the new entries."""
        self.encounter.rewritten = self.encounter.revision

    def afterwards(self) -> Viewer:
        """The table as a saved move left it, so that nobody need read it back."""
        encounter, standing = self.encounter, self.viewer.standing
        standing.progress = self.progress if encounter.is_running else None
        standing.seals = [seal for seal in self.seals if seal.place == encounter.place]
        standing.latest = self.entries
        return Viewer(encounter, self.viewer.person, self.viewer.code, standing.shared())

    def save(self) -> None:
        alike: dict[str, list[int]] = defaultdict(list)
        for pk, changes in self._seat_changes.items():
            alike[repr(changes)].append(pk)
        for pks in alike.values():
            prepared.update(Seat, pks, self._seat_changes[pks[0]])
        prepared.insert(self.entries)
        self.encounter.updated_at = timezone.now()
        now, before = vars(self.encounter), self._before
        changes = {name: now[name] for name in before if now[name] != before[name]}
        prepared.update(Encounter, [self.encounter.pk], changes)
        live.announce(self.encounter.channel, self.encounter.revision)


def _values(encounter: Encounter) -> dict[str, Any]:
    """Copied where an action could change them in place."""
    values = {f.attname: getattr(encounter, f.attname) for f in Encounter._meta.concrete_fields}
    return {name: copy(v) if isinstance(v, list | dict) else v for name, v in values.items()}


@contextmanager
def lock(viewer: Viewer) -> Iterator[LockedTable]:
    """One transaction with the table's row locked. Actions use `acting.acting`, built on this."""
    with transaction.atomic():
        encounter = _locked.first(pk=viewer.encounter.pk)
        if encounter is None:
            raise Stale("This table no longer exists.")
        table = LockedTable(Viewer(encounter, viewer.person, viewer.code))
        encounter.revision += 1
        try:
            yield table
        except Illegal as error:
            raise Refused(str(error)) from None
        table.save()
