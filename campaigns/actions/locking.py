"""One change to a campaign at a time. Whoever also locks a table locks that first."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F

from campaigns.models import Campaign
from encounters import live
from encounters.models import Encounter
from encounters.people import User
from encounters.refusals import NotAllowed, Stale

_CHAPTERS_REDRAWN = 2  # the latest ending, and the lobby that follows it


def lock(campaign: Campaign) -> Campaign:
    locked = Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk).first()
    if locked is None:
        raise Stale("This campaign has been deleted.")
    return locked


@contextmanager
def running(user: User, campaign: Campaign) -> Iterator[Campaign]:
    """A change that only the campaign's GMs may make."""
    with transaction.atomic():
        campaign = lock(campaign)
        if not campaign.is_run_by(user):
            raise NotAllowed("Only this campaign's GMs can do that.")
        yield campaign
        if campaign.pk:
            redraw_latest(campaign)


def redraw_latest(campaign: Campaign, *, but: Encounter | None = None) -> None:
    latest = campaign.chapters.standing().order_by("-pk")[:_CHAPTERS_REDRAWN]
    redraw({chapter.encounter_id for chapter in latest} - {but.pk if but else 0})


def redraw(encounter_ids: set[int]) -> None:
    """Have the pages that are open at these tables show the change, once it is committed."""
    for pk in sorted(encounter_ids):
        transaction.on_commit(partial(_redraw, pk), robust=True)


@transaction.atomic
def _redraw(pk: int) -> None:
    table = Encounter.objects.filter(pk=pk)
    table.update(revision=F("revision") + 1)
    for encounter in table.only("revision"):
        live.announce(encounter.channel, encounter.revision)
