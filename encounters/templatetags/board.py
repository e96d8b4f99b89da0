"""What a host sees of who may take their table."""

from django import template

from encounters.forms.takers import TakersForm
from encounters.models import Encounter, Status, Taker
from encounters.table.terms import Matchup
from encounters.table.viewers import Viewer

register = template.Library()

TABLES_SHOWN = 20


@register.simple_tag
def takers_form(encounter: Encounter) -> TakersForm:
    return TakersForm.at(encounter)


@register.simple_tag
def takers_waiting(viewer: Viewer) -> list[tuple[Taker, list[str]]]:
    """Each with what the host should know before meeting them."""
    takers = viewer.encounter.takers.waiting().select_related("user", "character")
    return [(taker, _warnings(viewer, taker)) for taker in takers]


@register.simple_tag
def tables_taken(encounter: Encounter) -> list[Encounter]:
    tables = encounter.tables_taken.exclude(status=Status.CALLED_OFF)
    return list(tables.defer("fight").order_by("-updated_at")[:TABLES_SHOWN])


def _warnings(viewer: Viewer, taker: Taker) -> list[str]:
    if not viewer.encounter.system.starts_by_challenge or viewer.encounter.is_melee:
        return []
    host = viewer.seats[0]
    matchup = Matchup.of(viewer.encounter, {host.name: host.sheet, taker.name: taker.sheet})
    return [*matchup.warnings, *(["This duel can be lethal."] if matchup.is_lethal else [])]
