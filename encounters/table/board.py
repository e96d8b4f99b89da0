"""The board: the challenges and lobbies at which a person could take a seat."""

from dataclasses import dataclass

from django.db.models import Count, F, Prefetch, Q, QuerySet

from encounters.models import MOST_SEATS, Encounter, Group, Seat, Status, Taker
from encounters.models.takers import Reply
from encounters.people import Person

from .listings import SHARED

MOST_ON_A_BOARD = 100  # of their groups' tables, and as many again of everyone's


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


def in_groups(person: Person, group: Group | None = None) -> list[Opening]:
    """In all of their groups, or in this one of them."""
    if person.user is None:
        return []
    groups = person.user.memberships.filter(Q(group=group) if group else Q()).values("group")
    is_shown = Q(visibility__in=SHARED) | Q(is_listed=True)
    return _openings(person, Encounter.objects.filter(is_shown, group__in=groups))


def for_everyone(person: Person) -> list[Opening]:
    """Those that their hosts have listed, apart from the ones `in_groups`."""
    tables = Encounter.objects.filter(is_listed=True)
    if user := person.user:
        tables = tables.exclude(group__members=user).exclude(group__removed=user)
    return _openings(person, tables)


def _openings(person: Person, tables: QuerySet[Encounter]) -> list[Opening]:
    newest = (
        tables.filter(status=Status.OPEN, invited=None, is_arranged=False)
        .alias(taken=Count("seats"))
        .exclude(gm=None, taken__gte=F("most_seats"))  # Old offers of a rematch would crowd it.
        .select_related("group", "gm")
        .prefetch_related(
            Prefetch("seats", Seat.objects.select_related("user")), "quarries", "co_gms"
        )
        .defer("fight")
        .order_by("-pk")[:MOST_ON_A_BOARD]
    )
    asked = Taker.objects.of(person).filter(encounter__in=[table.pk for table in newest])
    replies = dict(asked.values_list("encounter", "reply"))
    openings = (
        Opening(t, list(t.seats.all()), _is_at(t, person), replies.get(t.pk) == Reply.WAITING)
        for t in newest
        if not set(person.keys) & set(t.turned_away) and replies.get(t.pk) != Reply.TURNED_DOWN
    )
    return [opening for opening in openings if opening.has_room]


def _is_at(encounter: Encounter, person: Person) -> bool:
    is_gm = person.user and person.user in (encounter.gm, *encounter.co_gms.all())
    return bool(is_gm) or any(seat.belongs_to(person) for seat in encounter.seats.all())
