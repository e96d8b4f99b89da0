"""The board: the challenges and lobbies at which a person could take a seat."""

from dataclasses import dataclass
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet

from encounters.models import MOST_SEATS, Encounter, Group, Seat, Status, Taker
from encounters.models.takers import Reply
from encounters.people import Person

from .listings import SHARED
from .vetting import shut_to_outsiders

A_PAGE = 20
_NONE = Q(pk__in=[])


@dataclass(frozen=True)
class Opening:
    """A table on the board, as one person finds it."""

    encounter: Encounter
    seats: list[Seat]
    is_own: bool
    has_asked: bool

    @property
    def host(self) -> str:
        is_challenge = self.encounter.system.starts_by_challenge
        return self.seats[0].played_by if is_challenge else str(self.encounter.gm)

    @property
    def has_room(self) -> bool:
        encounter, system = self.encounter, self.encounter.system
        if system.starts_by_challenge:
            return 0 < len(self.seats) < encounter.most_seats
        room = MOST_SEATS - len(encounter.quarries.all())
        return len(self.seats) < min(room, getattr(system, "most_players", room))

    def get_absolute_url(self) -> str:
        encounter = self.encounter
        return encounter.get_absolute_url() if self.is_own else encounter.get_invite_url()


class Shelf(NamedTuple):
    """One page of a part of the board."""

    page: Page[Encounter]
    openings: list[Opening]  # its tables, but for any that this person finds full or shut

    @property
    def later(self) -> int:
        return self.page.paginator.count - self.page.end_index()


def in_groups(person: Person, group: Group | None = None, *, page: str | None = None) -> Shelf:
    """Others' tables in all of their groups, or in this one of them."""
    tables = Encounter.objects.filter(_in_groups(person, group)).exclude(_is_at(person))
    return _shelf(person, tables, page)


def for_everyone(person: Person, *, page: str | None = None) -> Shelf:
    """Those that others have listed, apart from the ones `in_groups`."""
    tables = Encounter.objects.filter(is_listed=True).exclude(_is_at(person))
    tables = tables.exclude(shut_to_outsiders())
    if user := person.user:
        tables = tables.exclude(group__members=user).exclude(group__removed=user)
    return _shelf(person, tables, page)


def own(person: Person, *, page: str | None = None) -> Shelf:
    tables = Encounter.objects.filter(Q(is_listed=True) | _in_groups(person), _is_at(person))
    return _shelf(person, tables, page, is_own=True)


def _in_groups(person: Person, group: Group | None = None) -> Q:
    if person.user is None:
        return _NONE
    groups = person.user.memberships.filter(Q(group=group) if group else Q()).values("group")
    return Q(Q(visibility__in=SHARED) | Q(is_listed=True), group__in=groups)


def _is_at(person: Person) -> Q:
    seats, found = Seat.objects.filter(encounter=OuterRef("pk")), _NONE
    if user := person.user:
        found |= Q(Exists(seats.filter(user=user)))
        found |= Q(gm=user) | Q(pk__in=user.tables_co_run.values("pk"))
    if person.guest_key:
        found |= Q(Exists(seats.filter(guest_key=person.guest_key)))
    return found


def _shelf(
    person: Person, tables: QuerySet[Encounter], number: str | None, *, is_own: bool = False
) -> Shelf:
    asked = Taker.objects.of(person)
    newest: QuerySet[Encounter] = (
        tables.filter(status=Status.OPEN, invited=None, is_arranged=False)
        .exclude(pk__in=asked.filter(reply=Reply.TURNED_DOWN).values("encounter"))
        .alias(taken=Count("seats"))
        .exclude(gm=None, taken__gte=F("most_seats"))  # Old offers of a rematch would crowd it.
        .select_related("group", "gm")
        .prefetch_related(Prefetch("seats", Seat.objects.select_related("user")), "quarries")
        .defer("fight")
        .order_by("-pk")
    )
    page = Paginator(newest, A_PAGE).get_page(number)
    waiting = asked.filter(reply=Reply.WAITING, encounter__in=[table.pk for table in page])
    waiting_at = set(waiting.values_list("encounter", flat=True))
    openings = (
        Opening(table, list(table.seats.all()), is_own, table.pk in waiting_at)
        for table in page
        if not set(person.keys) & set(table.turned_away)
    )
    return Shelf(page, [opening for opening in openings if opening.has_room])
