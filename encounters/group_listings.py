"""What a group's page lists."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from .models import Character, Encounter, Group, Outcome, Seat, Status, Visibility
from .people import User

SHARED = (Visibility.GROUP, Visibility.PUBLIC)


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


def records_in(group: Group) -> QuerySet[Character]:
    """Counted only from tables that every member may watch, so that no private result shows."""
    return (
        Character.objects.filter(
            seats__encounter__group=group,
            seats__encounter__visibility__in=SHARED,
            seats__outcome__in=Outcome.values,
        )
        .with_record()
        .prefetch_related("owner")
        .order_by("-wins", "losses", "name", "pk")
    )
