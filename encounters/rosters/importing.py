"""Importing a roster."""

from django.contrib.auth import get_user_model
from django.db import transaction

from encounters.actions import bestiary, characters
from encounters.models.hunts import Monster
from encounters.people import User
from encounters.refusals import Refused, Stale

from .lines import Reading
from .plans import Plan


@transaction.atomic
def import_roster(owner: User, reading: Reading, *, previewed: str | None = None) -> Plan:
    """Save every line or none. `previewed` is the fingerprint of the plan that was agreed to."""
    # Or two imports at once would both find a name free.
    get_user_model().objects.select_for_update(no_key=True).get(pk=owner.pk)
    plan = Plan(reading, owner)
    if plan.reading.problems:
        raise Refused("Nothing was imported, because the roster has problems.")
    if previewed not in (None, plan.fingerprint):
        raise Stale("Something has changed since the preview, so nothing was imported.")
    for shelf in dict.fromkeys(change.line.shelf for change in plan.new):
        shelf.owned_by(owner).bulk_create(c.kept for c in plan.new if c.line.shelf is shelf)
    for change in plan.updated:
        if isinstance(change.kept, Monster):
            bestiary.save(change.kept)  # which also updates the hunts that use it
        elif not change.is_others:
            change.kept.save(
                update_fields=["sheet", "left_at", "set_aside", *change.line.shelf.extras]
            )
            if change.kept.is_retired:
                characters.retire(change.kept)  # which takes it out of challenges and lobbies
    for change in plan.changes:
        for amendment in change.amendments:
            amendment.save()
    return plan
