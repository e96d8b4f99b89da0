"""The one gate between a table and whoever looks at it: every page, export and message uses it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from django.http import Http404, HttpRequest
from msgspec import structs

from encounters.models import Encounter, Entry, Holder, Membership, Post, Seat, Visibility
from encounters.models.entries import PROOF_KINDS, EntryQuerySet
from encounters.models.loans import Loan
from encounters.people import NOBODY, Person
from encounters.quick_sql import Prepared, number, text
from rulesets.engine.contract import Bar, Card, Event, Question
from rulesets.engine.log import Answer, Began, Commanded, Interrupt, Line, Notice, Record, Step

from .snapshots import Snapshot, last_shared

CODE_LENGTH = 10
FEED_LENGTH = 25


def _log(encounter: Encounter | int, length: int) -> EntryQuerySet:
    entries = Entry.objects.filter(encounter=encounter, sequence__lte=length)
    return entries.select_related("actor", "post").defer("checkpoint")


_by_code = Prepared(lambda: Encounter.objects.filter(code=text("code")))
_by_share_key = Prepared(lambda: Encounter.objects.filter(share_key=text("code")))
_feed = Prepared(
    lambda: (
        _log(number("pk"), number("length"))
        .readable()
        .filter(sequence__gt=number("after"))
        .order_by("-sequence")[:FEED_LENGTH]
    )
)


@dataclass(frozen=True)
class Shown:
    """A log entry as one viewer may see it."""

    sequence: int
    round: int
    at: datetime
    record: Record
    actor: str
    post: Post | None
    is_undone: bool


class Viewer:
    """One person at one table. With nobody given, it sees what any spectator would."""

    def __init__(
        self,
        encounter: Encounter,
        person: Person = NOBODY,
        code: str = "",
        standing: Snapshot | None = None,
    ) -> None:
        self.encounter = encounter
        self.person = person
        self.code = code or encounter.code  # build links on this: it may be the revocable key
        self.drawn_for = ""  # the stamp on the form that they have sent; see `subjects`
        # `standing` is the snapshot's released name.
        self.snapshot = self.standing = standing or Snapshot(encounter)

    @classmethod
    def of(cls, request: HttpRequest, code: str, *, shares: bool = False) -> Self:
        """A table that this person may not watch is a 404, just like one that doesn't exist."""
        encounter = (_by_code if len(code) == CODE_LENGTH else _by_share_key).first(code=code)
        if encounter is None:
            raise Http404
        snapshot = Snapshot(encounter).shared() if shares else None
        viewer = cls(encounter, Person.of(request), code, snapshot)
        if not viewer.may_watch:
            raise Http404
        return viewer

    @classmethod
    def as_last_seated(cls, request: HttpRequest, code: str) -> Self | None:
        """From memory, so it is good only for beginning an action, which checks under the lock."""
        snapshot = last_shared(code)
        viewer = snapshot and cls(snapshot.encounter, Person.of(request), code, snapshot)
        return viewer if viewer and viewer.own_seats else None

    # Who they are

    @property
    def seats(self) -> list[Seat]:
        return self.snapshot.seats

    @cached_property
    def is_gm(self) -> bool:
        user_id, gm_id = self.person.user_id, self.encounter.gm_id
        if user_id is None or gm_id is None:
            return False
        return user_id == gm_id or user_id in self.snapshot.co_gm_ids

    def plays(self, seat: Seat) -> bool:
        return seat.belongs_to(self.person) or (self.is_gm and seat.holder == Holder.GM)

    @property
    def own_seats(self) -> list[Seat]:
        key = ("own seats", self.person.user_id, self.person.guest_key, self.is_gm)
        return self.snapshot.once(key, lambda: list(filter(self.plays, self.seats)))

    @property
    def seats_run_for_them(self) -> list[Seat]:
        """Their characters that somebody else, as GM, has seated."""
        if self.is_gm or not (self.person.user_id and self.encounter.gm_id):
            return []
        return [seat for seat in self.seats if seat.is_run_for(self.person)]

    @property
    def is_at_table(self) -> bool:
        return bool(self.own_seats) or self.is_gm

    @property
    def is_host(self) -> bool:
        return self.encounter.is_melee and any(map(self.plays, self.seats[:1]))

    @property
    def picks_takers(self) -> bool:
        """Whether they are a lobby's GM, or have issued a challenge that is for anyone."""
        encounter = self.encounter
        if not encounter.system.starts_by_challenge:
            return self.is_gm
        is_for_anyone = not (encounter.invited_id or encounter.is_arranged)
        return is_for_anyone and any(map(self.plays, self.seats[:1]))

    @property
    def was_turned_away(self) -> bool:
        return any(key in self.encounter.turned_away for key in self.person.keys)

    @property
    def may_watch(self) -> bool:
        encounter = self.encounter
        if self.is_at_table or encounter.visibility == Visibility.PUBLIC:
            return True
        if encounter.visibility == Visibility.UNLISTED and self.code == encounter.share_key:
            return True
        if encounter.visibility == Visibility.GROUP and self.is_in_group:
            return True
        if self.seats_run_for_them:
            return True
        # Somebody whose seat the GM has lent out is still of the party.
        loans = Loan.objects.filter(seat__encounter=encounter)
        keys = [key for key in self.person.keys if key not in encounter.turned_away]
        return bool(keys) and any(loan.lender in keys for loan in loans)

    @cached_property
    def is_in_group(self) -> bool:
        user, group_id = self.person.user, self.encounter.group_id
        if user is None or group_id is None:
            return False
        return Membership.objects.filter(group_id=group_id, user=user).exists()

    # What they see

    @property
    def sees_numbers(self) -> bool:
        return self.is_gm or not self.snapshot.once("hidden", lambda: self.encounter.hides_numbers)

    @property
    def cards(self) -> list[Card]:
        cards: list[Card] = self.encounter.cards
        return cards if self.sees_numbers else [_veiled_card(card) for card in cards]

    @property
    def board(self) -> Event | None:
        progress = self.snapshot.progress
        return self.snapshot.once("board", lambda: progress.board) if progress else None

    @property
    def asked(self) -> dict[str, Question]:
        """The open prompt's questions, by seat. They hold no secrets."""
        progress = self.snapshot.progress
        return dict(progress.prompt.questions) if progress and progress.prompt else {}

    @property
    def commitments(self) -> dict[int, str]:
        """Who has sealed, by seat id, but never what."""
        return {seal.seat_id: seal.answer.commitment for seal in self.snapshot.seals}

    def own_answer(self, seat: Seat) -> Answer | None:
        """What is sealed for this seat, only if this very person sealed it."""
        for seal in self.snapshot.seals:
            if seal.seat_id == seat.pk and seal.sealed_by in self.person.keys:
                answer: Answer = seal.answer
                return answer
        return None

    @property
    def entries(self) -> EntryQuerySet:
        """The log as far as this viewer's table has got. Narrow it, then pass it to `read`."""
        return _log(self.encounter, self.encounter.length)

    def entries_between(self, first: int, last: int) -> EntryQuerySet:
        """Use this for a range: given two upper bounds, SQLite reads on to the log's end."""
        return _log(self.encounter, min(last, self.encounter.length)).filter(sequence__gte=first)

    def feed(self, after: int) -> list[Shown]:
        """The latest entries that follow this sequence, newest first."""
        encounter, latest = self.encounter, self.snapshot.latest
        if not latest or after < latest[0].sequence - 1:
            return self.read(_feed(pk=encounter.pk, length=encounter.length, after=after))
        news = [e for e in reversed(latest) if e.sequence > after and e.kind not in PROOF_KINDS]
        return self.read(news[:FEED_LENGTH])

    def read(self, entries: Iterable[Entry]) -> list[Shown]:
        return [
            Shown(
                entry.sequence,
                entry.round,
                entry.created_at,
                self._as_seen(entry.record),
                str(entry.actor or ""),
                entry.post,
                entry.kind in ("answered", "commanded")
                and self.encounter.is_undone(entry.sequence),
            )
            for entry in entries
        ]

    def _as_seen(self, record: Record) -> Record:
        if isinstance(record, Notice) and record.free and record.free.commitment and not self.is_gm:
            # Without the nonce, the published secret tells nothing.
            return structs.replace(record, free=structs.replace(record.free, nonce="", rolls=[]))
        return record if self.sees_numbers else _veiled(record)


def _veiled(record: Record) -> Record:
    """The record without the numbers that the GM keeps hidden."""
    if not isinstance(record, Step):
        return record
    changes: dict[str, Any] = {
        "cards": [_veiled_card(card) for card in record.cards],
        "lines": [line for line in record.lines if not _is_secret(line)],
    }
    if isinstance(record, Began):
        hidden = {card.seat for card in record.cards if any(bar.word for bar in card.bars)}
        sheets = {seat: {} if seat in hidden else s for seat, s in record.setup.sheets.items()}
        changes["setup"] = structs.replace(record.setup, sheets=sheets)
    if isinstance(record, Commanded):
        changes["command"] = {"command": record.command["command"]}
    return structs.replace(record, **changes)


def _veiled_card(card: Card) -> Card:
    bars = tuple(Bar(bar.label, 0, 0, bar.word) if bar.word else bar for bar in card.bars)
    return structs.replace(card, bars=bars)


def _is_secret(line: Line) -> bool:
    return isinstance(line, Interrupt) or (isinstance(line, Event) and line.secret)
