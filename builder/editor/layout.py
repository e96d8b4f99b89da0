"""What the page is made of. A post can only fill in these inputs and press these buttons."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulesets.rulebooks.aids.ranges import CAN_STOP
from rulesets.rulebooks.problems import Path

from .spots import Spot, is_within


class Unfit(Exception):
    """What was typed or pressed can't go into the draft. The message says why."""


class Place(NamedTuple):
    at: str  # the id of what is open
    focus: str = ""  # the id of an element


@dataclass
class Input:
    id: str
    label: str
    widget: str  # text, lines, formula, sentence, select, seats, tick or ticks
    shown: Any
    write: Callable[[Any], object]
    path: Path = ()
    help: str = ""
    placeholder: str = ""
    example: str = "allies - me"  # of a formula, where seats are picked from a list
    options: dict[str, str] = field(default_factory=dict)
    longest: int = 300
    is_common: bool = True
    is_last: bool = False  # It changes other fields, so it is written after them.
    is_after: bool = False  # It is drawn below its form's lists.
    errors: list[str] = field(default_factory=list)
    mends: list[tuple[str, str]] = field(default_factory=list)  # buttons, by value and label
    lacks: str = ""  # the part that it picks from, while that is empty
    comes_to: str = ""
    names: list[Any] | None = None  # that a formula may use, once they are asked for

    @property
    def is_other(self) -> bool:
        return self.widget == "seats" and self.shown not in self.options

    @property
    def is_risky(self) -> bool:
        return self.comes_to.startswith(CAN_STOP)

    @property
    def choices(self) -> list[tuple[str, str]]:
        """For a template, in which an option called “items” would hide `options.items`."""
        return list(self.options.items())

    @property
    def takes_names(self) -> bool:
        return self.widget in ("formula", "sentence", "seats")

    @property
    def is_wide(self) -> bool:
        is_prose = self.widget in ("lines", "sentence") or (
            self.widget == "text" and self.longest > 100
        )
        return is_prose or self.help.startswith("Such as") or len(str(self.shown)) > 24


@dataclass
class Button:
    id: str
    label: str
    press: Callable[[], Place]
    help: str = ""
    is_common: bool = True
    uses: str = ""  # the id of an input


@dataclass
class Grid:
    columns: list[tuple[Input, Button]]
    rows: list[tuple[Input, list[Input], Button]]
    paste: Input
    use_paste: Button
    buttons: list[Button]
    usage: str

    def pieces(self) -> list[Input | Button]:
        pieces: list[Input | Button] = []
        for heading, drop in self.columns:
            pieces += [heading, drop]
        for heading, cells, drop in self.rows:
            pieces += [heading, *cells, drop]
        return [*pieces, self.paste, self.use_paste, *self.buttons]


@dataclass
class Group:
    """A list of steps or entries, and the buttons that add to it."""

    id: str
    title: str
    boxes: "list[Box]"
    adders: list[Button]
    palette: list[Button] = field(default_factory=list)  # the kinds of step, while one is picked
    is_common: bool = True
    is_steps: bool = False
    errors: list[str] = field(default_factory=list)


@dataclass
class Box:
    """A line that opens into a form: a part, an entry or a step."""

    id: str
    title: str
    is_open: bool
    closes_to: str
    summary: str = ""
    help: str = ""
    inputs: list[Input] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)  # in its form
    nested: list[Group] = field(default_factory=list)  # under its line, open or not
    grid: Grid | None = None
    buttons: list[Button] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    faults: int = 0  # inside it, while it is closed

    @property
    def more(self) -> str:
        """What its fold says, if it has one."""
        folded = [each.label for each in self.inputs if not each.is_common]
        folded += [group.title for group in self.groups if not group.is_common]
        if len(folded) > 1:
            return "Only if, and more…" if "Only if" in folded else "More"
        return f"{folded[0]}…" if folded else ""

    def pieces(self) -> "Iterator[Box | Group | Input | Button]":
        """Itself, and all that is drawn inside it."""
        yield self
        yield from self.inputs
        yield from self.buttons
        if grid := self.grid:
            yield from grid.pieces()
        for group in *self.groups, *self.nested:
            yield group
            yield from group.adders + group.palette
            for box in group.boxes:
                yield from box.pieces()


def box_at(spot: Spot, title: str, at: str) -> Box:
    return Box(spot.id, title, is_within(at, spot.id), closes_to=f"{spot.above.id}-")


def opened(spot: Spot, focus: str = "") -> Place:
    return Place(spot.id, focus or f"line-{spot.id}")


def sorting(spot: Spot) -> list[Button]:
    """For an entry or a step that has neighbours."""
    moves = {"up": spot.position - 1, "down": spot.position + 1}
    return [
        Button(f"{way}-{spot.id}", way.title(), _swapper(spot, way, position))
        for way, position in moves.items()
        if 0 <= position < len(spot.above.value)
    ]


def _swapper(spot: Spot, way: str, position: int) -> Callable[[], Place]:
    return lambda: opened(moved := spot.swap(position), f"{way}-{moved.id}")


def removal(spot: Spot, then: Callable[[Any], None] = lambda key: None) -> Button:
    def remove() -> Place:
        key = spot.key
        spot.drop()
        then(key)
        return Place(f"{spot.above.id}-", f"add-{spot.above.id}")

    return Button(f"remove-{spot.id}", "Remove", remove)
