"""A group's say in which sheets play at its rated tables."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Q
from django.dispatch import Signal

from encounters.models import Character, Encounter, Seat
from encounters.refusals import Refused

# A sheet is about to sit down at a rated table, or to begin there. Receivers get the `encounter`,
# the `name`, the `sheet` and any `character`, and may raise `Unfit`.
vetting = Signal()
# Receivers return a `Q` for the tables at which no outsider's sheet would pass.
shutting = Signal()


class Unfit(Refused):
    def __init__(self, why: str, way_on: tuple[str, str] | None = None) -> None:
        super().__init__(why)
        self.way_on = way_on


def is_vetted(encounter: Encounter) -> bool:
    """A title's match counts even in private. A tournament vets its sheets as it freezes them."""
    is_rated = encounter.is_shown_to_group or (encounter.group_id and encounter.is_arranged)
    return bool(is_rated and encounter.system.starts_by_challenge and not encounter.in_tournament)


def shut_to_outsiders() -> Q:
    shut = Q(pk__in=[])
    for _, more in shutting.send(Encounter):
        assert isinstance(more, Q)
        shut |= more
    return shut


def is_shut_to_outsiders(encounter: Encounter) -> bool:
    found = Encounter.objects.filter(shut_to_outsiders(), pk=encounter.pk)
    return is_vetted(encounter) and found.exists()


def require_fit(encounter: Encounter, seat: Seat) -> None:
    """The seat needn't be saved. A referee's NPC is on no ladder."""
    if not is_vetted(encounter):
        return
    if seat.is_player or (seat.character and not seat.character.needs_gm):
        _vet(encounter, seat.name, seat.sheet, seat.character)


def why_unfit(encounter: Encounter, character: Character) -> str:
    """For choosing among characters. The table needn't be saved."""
    try:
        _vet(encounter, character.name, character.carried_to(encounter.system).data, character)
    except Unfit as refusal:
        return str(refusal)
    return ""


def unfit_seats(encounter: Encounter, seats: Iterable[Seat]) -> dict[Seat, str]:
    whys = {}
    for seat in seats:
        try:
            require_fit(encounter, seat)
        except Unfit as refusal:
            whys[seat] = str(refusal)
    return whys


def _vet(
    encounter: Encounter, name: str, sheet: Mapping[str, Any], character: Character | None
) -> None:
    vetting.send(Encounter, encounter=encounter, name=name, sheet=sheet, character=character)
