"""The tables and records that a person's or a group's page lists."""

from typing import Any

from django.db.models import BigIntegerField, Case, Count, Exists, Max, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce

from encounters.models import Character, Encounter, Group, Holder, Outcome, Seat, Status, Visibility
from encounters.models.loans import Loan
from encounters.people import Person, User

SHARED = (Visibility.GROUP, Visibility.PUBLIC)
_WHO = Coalesce("character", "former_character", output_field=BigIntegerField())


def tables_of(person: Person) -> QuerySet[Encounter]:
    """Those that wait on them first, then the rest still in play, then the newest."""
    if not person.keys:
        return Encounter.objects.none()
    user, seats = person.user, Seat.objects.order_by()
    mine = Q(user=user) if user else Q(guest_key=person.guest_key)
    # A union, because an OR across these tables would read every table on the site.
    seated = seats.filter(mine).values("encounter_id")
    others: list[QuerySet[Any, Any]] = [Loan.objects.filter(mine).values("seat__encounter_id")]
    waits = Q(Exists(seats.filter(mine, encounter=OuterRef("pk"), is_awaited=True)))
    if user:
        run = user.tables_run.values("pk"), user.tables_co_run.values("pk")
        challenges = user.challenges.filter(status=Status.OPEN).values("pk")
        guest = seats.filter(guest_key=person.guest_key) if person.guest_key else seats.none()
        others += [*run, challenges, guest.values("encounter_id")]
        here = seats.filter(encounter=OuterRef("pk"))
        waits |= Q(Exists(here.filter(holder=Holder.GM, bot="", is_awaited=True)), gm=user)
        waits |= Q(~Exists(here.filter(mine)), invited=user, status=Status.OPEN)
    return (
        Encounter.objects.filter(pk__in=seated.union(*others))
        .annotate(
            is_waiting=Case(When(waits, then=True), default=False),
            is_live=Q(status__in=[Status.OPEN, Status.RUNNING]),
        )
        .defer("fight")
        .order_by("-is_waiting", "-is_live", "-updated_at")
    )


def tables_in(group: Group, user: User) -> QuerySet[Encounter]:
    """Those that every member may watch, and the private ones that this member is at."""
    is_there = (
        Q(Exists(Seat.objects.filter(encounter=OuterRef("pk"), user=user)))
        | Q(gm=user)
        | Q(pk__in=user.tables_co_run.values("pk"))
    )
    return (
        group.encounters.filter(
            Q(visibility__in=SHARED) | Q(is_there, visibility=Visibility.PRIVATE)
        )
        .exclude(status=Status.CALLED_OFF)
        .annotate(is_live=Q(status__in=[Status.OPEN, Status.RUNNING]))
        .defer("fight")
        .order_by("-is_live", "-updated_at")
    )


def _recorded(group: Group) -> QuerySet[Seat]:
    return Seat.objects.filter(
        encounter__group=group, encounter__counts_in_group=True, outcome__in=Outcome.values
    )


def seats_on_record(group: Group, character_id: int) -> QuerySet[Seat]:
    """Behind one row of the records, the latest first. Each began open to every member."""
    theirs = _recorded(group).alias(who=_WHO).filter(who=character_id)
    return theirs.select_related("encounter").defer("encounter__fight").order_by("-pk")


def record_rows(group: Group) -> QuerySet[Seat, Any]:
    """A row for each character. They are counted from seats, so deleting one takes nothing out."""
    by_character: QuerySet[Any, Any] = _recorded(group).values(who=_WHO)
    rows: QuerySet[Seat, Any] = (
        by_character.exclude(who=None)
        .annotate(
            name=Max(Coalesce("character__name", "name")),
            ruleset=Max("encounter__ruleset"),
            owner=Max("character__owner__username"),
            wins=Count("pk", filter=Q(outcome=Outcome.WON)),
            losses=Count("pk", filter=Q(outcome=Outcome.LOST)),
            draws=Count("pk", filter=Q(outcome=Outcome.DREW)),
            deaths=Count("pk", filter=Q(is_dead=True)),
        )
        .order_by("ruleset", "-wins", "losses", "name", "who")
        .values_list(
            "who", "name", "ruleset", "owner", "wins", "losses", "draws", "deaths", named=True
        )
    )
    return rows


def records_in(group: Group) -> QuerySet[Character]:
    """The characters in `record_rows` that still exist."""
    return (
        Character.objects.filter(
            seats__encounter__group=group,
            seats__encounter__counts_in_group=True,
            seats__outcome__in=Outcome.values,
        )
        .with_record()
        .prefetch_related("owner")
        .order_by("-wins", "losses", "name", "pk")
    )
