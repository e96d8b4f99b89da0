"""A table while one action has it to itself."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.db import IntegrityError, transaction
from django.utils import timezone

from encounters import live, quick_sql
from encounters.models import Character, Encounter, Entry, Mention, Seal, Seat
from encounters.models.entries import PROOF_KINDS
from encounters.people import User
from encounters.quick_sql import Prepared, number
from encounters.refusals import NotAllowed, Refused, Stale
from rulesets.engine import runner
from rulesets.engine.contract import Illegal
from rulesets.engine.log import Notice, Record

from .snapshots import seals_at
from .viewers import Viewer

_FOREIGN_KEY_VIOLATION = "23503"
_LISTS_AND_DICTS = [f.name for f in Encounter._meta.fields if f.default in (list, dict)]
_locked = Prepared(lambda: Encounter.objects.select_for_update().filter(pk=number("pk")))


class LockedTable:
    """Collects an action's changes, and writes them in a fixed number of queries."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer  # read afresh under the lock, so check permissions on this one
        self.encounter = viewer.encounter
        self.seats = viewer.seats
        self.entries: list[Entry] = []  # those that this action adds
        self.newly_awaited: list[Seat] = []
        self._mentions: list[Mention] = []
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

    def lock_characters(self) -> None:
        """Before a fight begins, reopens or kills, so that a death can't miss one that goes on.

        Two tables that share a character could each wait for the other's lock, so one gives way.
        """
        ids = {seat.character_id for seat in self.seats if seat.character_id}
        free = Character.objects.select_for_update(skip_locked=True, no_key=True).filter(pk__in=ids)
        if len(free.values_list("pk")) < len(ids):
            raise Stale("A fight at another table is being settled this instant. Try again.")

    def change(self, seat: Seat, **fields: Any) -> None:
        for name, value in fields.items():
            if getattr(seat, name) != value:
                setattr(seat, name, value)
                self._seat_changes[seat.pk][name] = value

    def append(self, record: Record, **fields: Any) -> Entry:
        encounter = self.encounter
        encounter.length += 1
        entry = quick_sql.new(
            Entry,
            encounter=encounter,
            sequence=encounter.length,
            kind=record.kind,
            round=self._round_of(record),
            record=record,
            **{"actor": self.viewer.person.user, **fields},
        )
        self.entries.append(entry)
        return entry

    def _round_of(self, record: Record) -> int:
        """A scene tells of the round just played, though the rules have gone on to the next.

        Whatever comes before it must stay in that round too, or the log would go back and forth.
        """
        encounter = self.encounter
        is_between_rounds = record.kind in ("posted", "notice") or (
            record.kind == "commanded" and encounter.owed_scenes
        )
        if not is_between_rounds or encounter.round <= 1:
            return encounter.round
        added = [entry.round for entry in self.entries if entry.kind not in PROOF_KINDS]
        stored = encounter.entries.readable().values_list("round", flat=True)
        return min((added[-1] if added else stored.last()) or 1, encounter.round)

    def notice(self, text: str | User, *more: str | User) -> None:
        """Give an account as a piece of its own, so that its name can go when it is deleted."""
        pieces, start = (text, *more), 0
        entry = self.append(Notice("".join(map(str, pieces))))
        for piece in pieces:
            length = len(str(piece))
            if not isinstance(piece, str):
                self._mentions.append(Mention(entry=entry, user=piece, start=start, length=length))
            start += length

    def rewrite(self) -> None:
        """Have open pages draw everything again, not just the panel and the new entries."""
        self.encounter.rewritten = self.encounter.revision

    def afterwards(self) -> Viewer:
        """The table as a saved move left it, so that nobody need read it back."""
        encounter, snapshot = self.encounter, self.viewer.snapshot
        snapshot.progress = self.progress if encounter.is_running else None
        snapshot.seals = [seal for seal in self.seals if seal.place == encounter.place]
        snapshot.latest, snapshot.is_overtaken = self.entries, False
        return Viewer(encounter, self.viewer.person, self.viewer.code, snapshot.shared())

    def save(self) -> None:
        alike: dict[str, list[int]] = defaultdict(list)
        for pk, changes in self._seat_changes.items():
            alike[repr(changes)].append(pk)
        for pks in alike.values():
            quick_sql.update(Seat, pks, self._seat_changes[pks[0]])
        quick_sql.insert(self.entries)
        if self._mentions:
            Mention.objects.bulk_create(self._mentions)
        self.encounter.updated_at = timezone.now()
        now, before = vars(self.encounter), self._before
        changes = {name: now[name] for name in before if now[name] != before[name]}
        quick_sql.update(Encounter, [self.encounter.pk], changes)
        live.announce(self.encounter.channel, self.encounter.revision)


@dataclass(frozen=True)
class Before:
    """How a table stood when an action began."""

    status: str
    asked_since: int
    owed_scenes: bool
    seats: int
    awaited: int
    rematch_id: int | None
    fault: str = ""

    @classmethod
    def of(cls, table: LockedTable) -> Self:
        encounter = table.encounter
        return cls(
            encounter.status,
            encounter.asked_since,
            bool(encounter.owed_scenes),
            len(table.seats),
            sum(seat.is_awaited for seat in table.seats),
            encounter.rematch_id,
            encounter.fault,
        )


def _values(encounter: Encounter) -> dict[str, Any]:
    """Copied where an action could change them in place."""
    values = vars(encounter).copy()
    return values | {name: values[name].copy() for name in _LISTS_AND_DICTS}


@contextmanager
def _giving_way() -> Iterator[None]:
    """PostgreSQL finds only at the commit that, say, an account to be told has just gone."""
    try:
        yield
    except IntegrityError as error:
        if getattr(error.__cause__, "sqlstate", "") != _FOREIGN_KEY_VIOLATION:
            raise
        raise Stale(
            "Something was deleted in that instant, so nothing was done. Try again."
        ) from error


@contextmanager
def lock(viewer: Viewer) -> Iterator[LockedTable]:
    """One transaction with the table's row locked. Actions use `acting.acting`, built on this."""
    with _giving_way(), transaction.atomic():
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
