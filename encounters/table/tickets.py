"""Asks again, before each update, whether those who were let in to watch a table still may.

It reads the database and keeps nothing. So no action has to remember to end anybody's stream, and
it makes no difference which process took their access away.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from encounters import quick_sql
from encounters.models import Encounter, Membership
from encounters.people import Person

from .snapshots import Snapshot
from .viewers import Viewer


@dataclass(frozen=True)
class Ticket:
    """On what grounds somebody was let in. Equal ones, such as strangers', are checked once."""

    table_pk: int
    person: Person
    code: str  # the table's own, or the revocable key
    session_key: str  # empty for a stranger

    @classmethod
    def of(cls, request: HttpRequest, viewer: Viewer) -> Self:
        session_key = request.session.session_key if viewer.person.keys else None
        return cls(viewer.encounter.pk, viewer.person, viewer.code, session_key or "")


def readmit(tickets: Collection[Ticket]) -> list[dict[Ticket, Viewer]]:
    """Those that are still good, by table. Tables are read first, so all they show came before."""
    tables = quick_sql.in_bulk(Encounter, {ticket.table_pk for ticket in tickets})
    held = defaultdict[int, list[Ticket]](list)
    for ticket in _still_signed_in(tickets):
        held[ticket.table_pk].append(ticket)
    return [_still_watching(table, held[pk]) for pk, table in tables.items()]


def _still_watching(encounter: Encounter, tickets: list[Ticket]) -> dict[Ticket, Viewer]:
    snapshot, codes = Snapshot(encounter).shared(), (encounter.code, encounter.share_key)
    viewers = {
        ticket: Viewer(encounter, ticket.person, ticket.code, snapshot)
        for ticket in tickets
        if ticket.code in codes
    }
    _look_up_members(encounter, [v for v in viewers.values() if not v.is_at_table])
    return {ticket: viewer for ticket, viewer in viewers.items() if viewer.may_watch}


def _still_signed_in(tickets: Collection[Ticket]) -> list[Ticket]:
    """What the session and authentication middleware ask, in two queries for everybody."""
    keys = {ticket.session_key for ticket in tickets if ticket.person.keys}
    user_ids = {ticket.person.user_id for ticket in tickets if ticket.person.user}
    sessions, now = quick_sql.in_bulk(Session, keys, "expire_date"), timezone.now()
    users = quick_sql.in_bulk(get_user_model(), user_ids, "is_active", "password")

    def holds(ticket: Ticket) -> bool:
        session, user = sessions.get(ticket.session_key), users.get(ticket.person.user_id)
        if ticket.person.keys and not (session and session.expire_date > now):
            return False
        was = ticket.person.user
        return was is None or bool(user and user.is_active and user.password == was.password)

    return list(filter(holds, tickets))


def _look_up_members(encounter: Encounter, spectators: list[Viewer]) -> None:
    """In one query, where each would make their own."""
    if encounter.group_id and any(viewer.person.user for viewer in spectators):
        group = Membership.objects.filter(group_id=encounter.group_id)
        members = set(group.values_list("user_id", flat=True))
        for viewer in spectators:
            viewer.is_in_group = viewer.person.user_id in members
