"""The GM's powers, sorted into those on a seat's card and those for the whole table."""

from dataclasses import dataclass, field

from django.urls import reverse

from encounters.actions import gm
from encounters.forms.console import ConsoleForm, HandoverForm, PowerForm, RemovalForm
from encounters.forms.reinforcements import MonsterForm
from encounters.models import Seat
from encounters.table.viewers import Viewer
from rulesets.engine.contract import Card, Command
from rulesets.engine.contract.shapes import Shape, shape_of

# In the order that they are offered. Any other is folded away.
EVERYDAY = (
    *("set_hp", "set_track", "raise", "add_debuff", "give_condition", "lift_debuff"),
    *("lift_condition", "set_enmity", "skip", "announce", "attack_now", "add_monster"),
)
_ALSO_FOR_THE_TABLE = ("attack_now",)


@dataclass
class Powers:
    """Forms, each with where it is posted."""

    everyday: list[tuple[ConsoleForm, str]] = field(default_factory=list)
    rare: list[tuple[ConsoleForm, str]] = field(default_factory=list)

    def add(self, form: ConsoleForm, route: str, *args: str) -> None:
        offer = form, reverse(f"console:{route}", args=args)
        (self.everyday if form.key in EVERYDAY else self.rare).append(offer)
        self.everyday.sort(key=lambda pair: EVERYDAY.index(pair[0].key))


def for_table(viewer: Viewer) -> Powers:
    """A referee has so few that they all stay together."""
    system, powers = viewer.encounter.system, Powers()
    for tag, kind in gm.powers(system).items():
        part = _seat_part(kind)
        if system.is_refereed or not (part and part.required) or tag in _ALSO_FOR_THE_TABLE:
            powers.add(PowerForm(viewer, kind), "use-power", viewer.code, tag)
    if gm.adding_command(system):
        powers.add(MonsterForm(viewer), "add-monster", viewer.code)
    return Powers(powers.everyday + powers.rare) if system.is_refereed else powers


def for_seat(viewer: Viewer, seat: Seat, card: Card) -> Powers:
    powers = Powers()
    for tag, kind in gm.powers(viewer.encounter.system).items():
        part = _seat_part(kind)
        if part and part.extra.get("side") in (None, card.side) and _suits(tag, card):
            powers.add(PowerForm(viewer, kind, card=card), "use-power", viewer.code, tag)
    powers.add(HandoverForm(viewer, seat=seat), "hand-over", viewer.code)
    if not seat.is_foe:
        powers.add(RemovalForm(viewer, seat=seat), "remove-hunter", viewer.code)
    return powers


def _seat_part(kind: type[Command]) -> Shape | None:
    return next((part for part in shape_of(kind).parts if part.key == "seat"), None)


def _suits(tag: str, card: Card) -> bool:
    if card.has_left:
        return False
    if tag.startswith("lift_"):
        return bool(card.tags)
    if tag in ("add_debuff", "give_condition", "skip", "attack_now"):
        return not card.down
    return card.down if tag == "raise" else True
