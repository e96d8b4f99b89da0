"""Finding a person's tables."""

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from .models import Encounter, Holder, Seat, Status
from .people import Person


def tables_of(person: Person) -> QuerySet[Encounter]:
    """Those that wait on them first, then the rest still in play, then the newest."""
    if not person.keys:
        return Encounter.objects.none()
    user, seats = person.user, Seat.objects.order_by()
    mine = Q(user=user) if user else Q(guest_key=person.guest_key)
    ids = seats.filter(mine).values("encounter_id")
    waits = Q(Exists(seats.filter(mine, encounter=OuterRef("pk"), is_awaited=True)))
    if user:
        # A union, because an OR across these tables would read every table on the site.
        run = user.tables_run.values("pk"), user.tables_co_run.values("pk")
        challenges = user.challenges.filter(status=Status.OPEN).values("pk")
        guest = seats.filter(guest_key=person.guest_key) if person.guest_key else seats.none()
        ids = ids.union(*run, challenges, guest.values("encounter_id"))
        here = seats.filter(encounter=OuterRef("pk"))
        waits |= Q(Exists(here.filter(holder=Holder.GM, is_awaited=True)), gm=user)
        waits |= Q(~Exists(here.filter(mine)), invited=user, status=Status.OPEN)
    return (
        Encounter.objects.filter(pk__in=ids)
        .annotate(
            is_waiting=Case(When(waits, then=True), default=False),
            is_live=Q(status__in=[Status.OPEN, Status.RUNNING]),
        )
        .defer("fight")
        .order_by("-is_waiting", "-is_live", "-updated_at")
    )
