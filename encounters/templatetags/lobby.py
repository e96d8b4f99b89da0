"""What the lobby's parts of a table's page show."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import template

from encounters.display.parties import Recruits
from encounters.forms.joining import summary
from encounters.models import Character, Encounter, Seat
from encounters.models.hunts import HUNT, PreparedInterrupt, Quarry
from encounters.table.viewers import Viewer
from rulesets.systems.hunt.options import BOOK
from rulesets.systems.hunt.sheets import hunters_under

register = template.Library()


@dataclass
class Preparations:
    viewer: Viewer

    @cached_property
    def quarries(self) -> list[Quarry]:
        return list(self.viewer.encounter.quarries.all())

    @cached_property
    def interrupts(self) -> list[PreparedInterrupt]:
        return list(self.viewer.encounter.interrupts.all())

    @property
    def monsters(self) -> list[tuple[Quarry, int]]:
        """Each with its HP against those in the lobby, or against the first to come."""
        hunters = len(self.viewer.seats) or 1
        return [(quarry, quarry.hp_against(hunters)) for quarry in self.quarries]

    @property
    def lineup(self) -> dict[str, dict[str, Any]]:
        hunters = {seat.name: seat.sheet for seat in self.viewer.seats}
        return hunters | {q.name: q.sheet_against(len(hunters)) for q in self.quarries}


@register.simple_tag
def preparations(viewer: Viewer) -> Preparations | None:
    """For the GM alone."""
    return Preparations(viewer) if viewer.is_gm else None


@register.simple_tag
def recruits_for(viewer: Viewer) -> Recruits:
    return Recruits(viewer)


@register.simple_tag
def hunter_roles(encounter: Encounter | None = None) -> dict[str, Any]:
    """There are none under a rulebook."""
    if encounter and encounter.ruleset != HUNT:
        return {}
    options = encounter.system.read_options(encounter.options) if encounter else BOOK
    return {key: sheet.role_under(options) for key, sheet in hunters_under(options).items()}


@register.filter
def role(seat: Seat) -> str:
    return role_at(seat, seat.encounter)


@register.filter
def role_at(who: Seat | Character, encounter: Encounter) -> str:
    """Or, under a rulebook, the sheet in a few words."""
    system = encounter.system
    if system.key != HUNT:
        return summary(system, who.sheet) or system.nouns.player.capitalize()
    return str(system.read_sheet(who.sheet).label)


@register.filter
def held_seats(viewer: Viewer) -> list[Seat]:
    """Those that are the viewer's as a player, not as the GM."""
    return [seat for seat in viewer.seats if seat.belongs_to(viewer.person)]
