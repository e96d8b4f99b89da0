"""What the console shows. `Console` is drawn on every move, so it makes no query."""

from functools import cached_property

from django import template

from encounters.actions import gm
from encounters.display.powers import Powers, for_table
from encounters.display.roll_box import RollBox
from encounters.exports.chat import chat_lines
from encounters.forms.console import REASON_LENGTH, ConsoleForm
from encounters.forms.reinforcements import added_with_notes
from encounters.models import Holder, Seat
from encounters.table.viewers import Viewer
from rulesets.engine.runner import TYPED_ROLL

register = template.Library()
register.filter(chat_lines)
register.filter(added_with_notes)


class Console:
    absent = gm.ABSENT
    reason_length = REASON_LENGTH

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    @cached_property
    def turns(self) -> tuple[str | None, list[str]]:
        """Whose turn it is, and who comes after."""
        facts = board.facts if (board := self.viewer.board) else {}
        return facts.get("now"), facts.get("coming", [])

    @property
    def order(self) -> list[tuple[str, str]]:
        """Each name, with a word for the first two."""
        now, coming = self.turns
        words = {coming[0]: "next" if now else "first"} if coming else {}
        words |= {now: "now"} if now else {}
        names = dict.fromkeys([now, *coming] if now else coming)
        return [(name, words.get(name, "")) for name in names]

    @cached_property
    def awaited(self) -> list[Seat]:
        """The players who hold things up, and those for whom this GM has sealed."""
        viewer = self.viewer
        if viewer.encounter.hold or viewer.encounter.system.is_refereed:
            return []
        others = (seat for seat in viewer.seats if not viewer.plays(seat))
        return [seat for seat in others if seat.is_awaited or viewer.own_answer(seat)]

    @property
    def is_awaiting(self) -> bool:
        is_refereed = self.viewer.encounter.system.is_refereed
        return bool(self.awaited or self.own_awaited) and not is_refereed

    @cached_property
    def is_roll(self) -> bool:
        return any(question.topic == TYPED_ROLL for question in self.viewer.asked.values())

    @property
    def is_sealed(self) -> bool:
        return len(self.viewer.asked) > 1

    @property
    def latecomers(self) -> list[Seat]:
        return [seat for seat in self.viewer.seats if not seat.in_fight]

    @cached_property
    def can_bench(self) -> bool:
        return "bench" in self.viewer.encounter.system.command_types()

    @property
    def benched(self) -> list[str]:
        return self.viewer.encounter.benched if self.can_bench else []

    @property
    def own_seats(self) -> list[Seat]:
        """The GM's seats that run themselves, and one that is up alone."""
        down = {card.seat for card in self.viewer.cards if card.down}
        own = (s for s in self.viewer.seats if s.holder == Holder.GM and s.name not in down)
        return [seat for seat in own if seat.bot or [seat] == self.own_awaited]

    @cached_property
    def own_awaited(self) -> list[Seat]:
        if self.viewer.encounter.hold:
            return []
        return [seat for seat in self.viewer.seats if seat.holder == Holder.GM and seat.is_awaited]


@register.simple_tag
def console_for(viewer: Viewer) -> Console:
    return Console(viewer)


@register.simple_tag
def roll_box(viewer: Viewer) -> RollBox:
    return RollBox(viewer)


@register.simple_tag
def table_powers(viewer: Viewer) -> Powers:
    return for_table(viewer)


@register.simple_tag
def power_forms(viewer: Viewer) -> list[tuple[ConsoleForm, str]]:
    """Each form for the whole table, and where it is posted."""
    powers = for_table(viewer)
    return powers.everyday + powers.rare


@register.simple_tag
def next_turn(viewer: Viewer) -> str:
    """When a player acts next, unless it is their turn now."""
    own = [seat.name for seat in viewer.own_seats if seat.is_player]
    if not own:
        return ""
    now, coming = Console(viewer).turns
    place = next((n for n, name in enumerate(coming, 1) if name in own), None)
    if place is None or now in own:
        return ""
    if now is None:
        return "You act first." if place == 1 else f"You act after {coming[place - 2]}."
    return "You are next." if place == 1 else f"You act in {place} turns."
