"""The sheets and options, for the preview. A rules page gives them in tables of their own."""

from msgspec import Struct

from rulesets.forms.describing import describe, reference
from rulesets.rulebooks import RulebookSystem


def sheets_of(system: RulebookSystem) -> dict[str, list[str]]:
    """Lines, by their heading."""
    found = {
        "Your sheet": _fields(system.sheet_type),
        "A foe's sheet": _fields(system.foe_type) if system.book.is_party else [],
        "Ready-made characters": [_sheet(n, system.starters[n]) for n in system.book.starters],
        "Foes": [_sheet(*foe) for foe in system.npcs.items()],
        "Table options": _fields(system.options_type),
    }
    return {heading: lines for heading, lines in found.items() if lines}


def _fields(struct: type[Struct] | None) -> list[str]:
    return [
        f"{each.label}: {each.range + ', ' if each.range else ''}usually {each.default}."
        for each in (reference(struct) if struct else ())
    ]


def _sheet(name: str, sheet: Struct) -> str:
    values = ", ".join(f"{label} {value}" for label, value in describe(sheet))
    return f"{name}: {values}." if values else name
