from typing import Any

from django import template

from builder.playtests.reports import Report
from encounters.models import Encounter, StoredRulebook
from encounters.models.fields import is_stored
from encounters.table.viewers import Viewer

register = template.Library()


@register.inclusion_tag("builder/playtests/panel.html")
def playtest(rulebook: StoredRulebook) -> dict[str, Any]:
    """The page has checked that its reader may change the rulebook."""
    version = rulebook.current
    return {"rulebook": rulebook, "report": version and Report(version)}


@register.inclusion_tag("builder/playtests/way_back.html")
def way_back_to_the_builder(viewer: Viewer, encounter: Encounter) -> dict[str, Any]:
    """At a table where an author is trying their own rules against bots."""
    user = viewer.person.user
    if not (user and is_stored(encounter.ruleset) and any(seat.bot for seat in viewer.seats)):
        return {}
    return {"rulebook": StoredRulebook.objects.kept_by(user).filter(key=encounter.ruleset).first()}
