"""The parts of a rulebook, as the page lists them. One at a time is open."""

from dataclasses import dataclass

from rulesets.rulebooks import Problem
from rulesets.rulebooks.format import Rulebook
from rulesets.rulebooks.problems import place

from .boxes import Layout
from .inputs import input_for
from .layout import Box, Button, Place
from .spots import Data, Spot, top_of
from .summaries import of_part, sayings


@dataclass(frozen=True)
class Part:
    id: str
    title: str
    help: str = ""
    others: tuple[str, ...] = ()  # the keys that it edits, besides its id
    is_always_listed: bool = False

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(key for key in (self.id, *self.others) if key in _KEYS)


_KEYS = Rulebook.__struct_encode_fields__
_WITH_STEPS = ("start", "round", "moves", "conditions", "routines")
_OWN = (
    Part("players", "Players", is_always_listed=True),
    Part("sheet", "Character sheet", "What a player fills in, such as a rank.", ("budget",)),
    Part("tracks", "Tracks", "Numbers that change in a fight, such as HP or mana."),
    Part("moves", "Moves", "What a fighter can pick."),
    Part("conditions", "Conditions", "What a fighter has for a while, such as burning."),
    Part("tables", "Grids and tables", "Move against move, or a roll's ranges."),
    Part("start", "Before the first round", "Steps that happen once."),
    Part("round", "Each round", "These steps repeat until the fight ends.", is_always_listed=True),
    Part("ending", "Ending", "The last side standing always wins.", is_always_listed=True),
    Part("foes", "Foes", "What a GM sends against a party, from the weakest up.", ("foe_sheet",)),
    Part("starters", "Ready-made characters", "For players who want to start at once."),
    Part("options", "Table options", "What players agree on before a fight."),
    Part("routines", "Routines", "Steps that you write once, and follow from several places."),
)
_ABOUT = [key for key in _KEYS if key != "rulebook" and not any(key in p.keys for p in _OWN)]
LOG = Part("log", "Log sentences", "To add one, add the step “Write in the log”.", _WITH_STEPS)
PARTS = (Part("about", "About", "", tuple(_ABOUT), is_always_listed=True), *_OWN, LOG)
_TITLES = {"foe_sheet": "What a foe's sheet has"}


def part_at(at: str) -> Part | None:
    first = at.partition("-")[0]
    return next((part for part in PARTS if first in (part.id, *part.others)), None)


def box_of(part: Part, book: Data, at: str, problems: list[Problem]) -> Box:
    top = top_of(book)
    box = Box(part.id, part.title, part is part_at(at), "", of_part(part.id, top), part.help)
    if not box.is_open:
        return box
    if part is LOG:
        for step in sayings(top)[:200]:
            box.inputs.append(input_for(step["say"]))
            box.inputs[-1].label, box.inputs[-1].help = place(step.path), ""
        return box
    spots = [top[key] for key in part.keys]
    Layout(at, problems).fill(box, [s for s in spots if not s.declared.optional or s.value])
    for group in box.groups:
        group.title = _TITLES.get(group.id, "")
    if part.id == "sheet":
        for each in box.inputs:
            each.is_after = True
        box.buttons.append(_budget_button(top["budget"]))
    return box


def _budget_button(budget: Spot) -> Button:
    def add() -> Place:
        numbers = [n for n, f in budget.book.get("sheet", {}).items() if _is_number(f)]
        budget.set({"points": 10, "cost": " + ".join(numbers)})
        return Place("sheet", budget["points"].id)

    def remove() -> Place:
        budget.drop()
        return Place("sheet", "add-budget")

    if budget.value:
        return Button("remove-budget", "Remove the budget", remove)
    return Button("add-budget", "Add a budget of points", add)


def _is_number(field: Data) -> bool:
    return not field.get("choices") and not isinstance(field.get("default"), bool)
