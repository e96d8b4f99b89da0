"""Adding and removing entries: tracks, moves, picks, cases and the like."""

from copy import deepcopy
from functools import partial
from typing import Any

from . import charts, moves
from .layout import Button, Place, Unfit, opened, removal, sorting
from .spelling import unused
from .spots import REFERS, Spot, top_of

# By a dict's key: what one of its entries is called, and what a new one holds.
_NEW: dict[str, tuple[str, Any]] = {
    "options": ("an option", {}),
    "sheet": ("a field", {}),
    "foe_sheet": ("a foe's field", {}),
    "tracks": ("a track", {}),
    "conditions": ("a condition", {"lasts": 2}),
    "tables": ("a table of ranges", {"rows": {"..10": [0], "11..": [1]}}),
    "moves": ("a move", {}),
    "routines": ("a routine", {}),
    "starters": ("a character", {}),
    "foes": ("a foe", {}),
    "ask": ("a pick", {}),
    "choose": ("a pick", {}),
    "cases": ("a range", []),
    "with": ("a name", 1),
}
SHEET_OF = {"starters": "sheet", "foes": "foe_sheet"}


def adders(entries: Spot) -> list[Button]:
    noun, value = _NEW.get(entries.key, ("one", {}))
    word = noun.removesuffix(" of ranges").split()[-1]
    buttons = [Button(f"add-{entries.id}", f"Add {noun}", partial(_add, entries, word, value))]
    if entries.id == "tables":
        add = partial(_add, entries, "grid", charts.of_moves(entries.book))
        buttons.insert(0, Button("grid-tables", "Add a grid of move against move", add))
    return buttons


def buttons_of(entry: Spot) -> list[Button]:
    entries = entry.above

    def copy() -> Place:
        return _put(entries, entry.key[:36], entry.value)

    remove = removal(entry, partial(_forget, entries))
    can_copy = "formula" not in entries.declared.parts[0].extra
    return [*sorting(entry), *[Button(f"copy-{entry.id}", "Copy", copy)] * can_copy, remove]


def _add(entries: Spot, word: str, value: Any) -> Place:
    key = entries.declared.parts[0]
    if "formula" in key.extra:
        return _put(entries, charts.next_heading(list(entries.value or ())), value)
    return _put(entries, f"new_{word}" if "name" in key.extra else f"New {word}", value)


def _put(entries: Spot, name: str, value: Any) -> Place:
    most, book = entries.declared.max_length, entries.book
    if most and len(entries.children) >= most:
        raise Unfit(f"There can be at most {most} of these.")
    taken = {*entries.made(), *book.get("sheet", ()), *book.get("foe_sheet", ())}
    name = unused(name, taken, "_" if "name" in entries.declared.parts[0].extra else " ")
    if entries.id == "moves":
        moves.welcome(book, name)
    elif not entries.value:
        _fill_blanks(entries, name)
    entries.value[name] = deepcopy(value)
    entry = entries.children[-1]
    return opened(entry, f"{entry.id}-name")


def _fill_blanks(entries: Spot, name: str) -> None:
    """The steps that had nothing to pick from take the first that there is."""
    keys = [key for key, section in REFERS.items() if section == entries.id]
    for step in top_of(entries.book).steps:
        step.value.update({key: name for key in keys if step.value.get(key) == ""})


def _forget(entries: Spot, name: str) -> None:
    """Take it from the places that only list it."""
    book = entries.book
    for ready_made, sheet in SHEET_OF.items():
        for each in book.get(ready_made, {}).values() if entries.id == sheet else ():
            each.pop(name, None)
    if entries.id == "moves":
        moves.forget(book, name)
