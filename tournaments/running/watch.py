"""The background job, for what no result sets off."""

from contextlib import suppress

from django.db.models import Q
from django.utils import timezone

from encounters.models import Status
from encounters.refusals import Stale
from tournaments.models import Game, Pairing

from .listening import catch_up
from .locking import LockedDraw, locked


def keep_watch() -> None:
    """Pass deadlines, and see to tables that a death, a retirement or a leaver has called off."""
    in_play = Game.objects.filter(winner=None, is_closed=False)
    lapsed = in_play.filter(Q(table=None) | Q(table__status=Status.CALLED_OFF))
    for pk in set(lapsed.order_by().values_list("tournament", flat=True)):
        catch_up(pk)
    now = timezone.now()
    for pk in set(Pairing.objects.filter(rings_at__lte=now).values_list("tournament", flat=True)):
        with suppress(Stale), locked(pk) as draw:
            for pairing in draw.pairings.values():
                if pairing.rings_at and pairing.rings_at <= now:
                    _ring(draw, pairing)


def _ring(draw: LockedDraw, pairing: Pairing) -> None:
    title = f"{pairing} ({draw.title_of(pairing)})"
    if pairing.due_at and pairing.due_at > timezone.now():
        pairing.rings_at = pairing.due_at
        draw.tell(draw.sides_of(pairing), f"Time is running out for {title}.")
    else:
        pairing.rings_at = None
        text = f"The deadline has passed for {title}."
        draw.tell(draw.sides_of(pairing), f"{text} You can play on until the organiser settles it.")
        draw.tell_organiser(f"{text} Settle it, or give it more time.", pairing)
    pairing.save()
