"""The parts of any system's sheet that a group can cap, price or bar."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from rulesets.engine.contract.shapes import Shape, shape_of
from rulesets.engine.runner import AnySystem
from rulesets.rulebooks import RulebookSystem, carrying

_COUNT = Shape("int", ge=0)

Reader = Callable[[Mapping[str, Any]], list[Any]]


class Measure(NamedTuple):
    key: str  # as in "strength" or "weapons.power"
    label: str
    shape: Shape
    read: Reader  # gives several where a sheet has several, as of weapons

    @property
    def is_number(self) -> bool:
        return self.shape.kind != "choice"

    def values(self, sheet: Mapping[str, Any]) -> list[Any]:
        return [value for value in self.read(sheet) if value is not None]


def fields_of(system: AnySystem) -> tuple[Shape, ...]:
    sheet_type: type = system.sheet_type
    return shape_of(sheet_type).parts


def measures(system: AnySystem) -> list[Measure]:
    found = (each for part in fields_of(system) for each in _within(part))
    return [each for each in found if each.shape.kind in ("int", "float", "choice")]


def renames(old: AnySystem, new: AnySystem) -> dict[str, str]:
    """What another version of a rulebook calls these fields."""
    if isinstance(old, RulebookSystem) and isinstance(new, RulebookSystem):
        return carrying.renames(old.book.sheet, new.book.sheet)
    return {}


def _within(part: Shape) -> Iterator[Measure]:
    key, label = part.key, part.label
    if part.kind not in ("list", "dict"):
        yield Measure(key, label, part, lambda sheet: [sheet[key]])
        return
    yield Measure(f"{key}.count", f"Number of {label.lower()}", _COUNT, lambda s: [len(s[key])])
    item = part.parts[-1]
    if part.kind == "dict":
        yield Measure(f"{key}.each", f"{label}, each", item, lambda s: list(s[key].values()))
    elif item.kind == "struct":
        for field in item.parts:
            name = f"{label}: {field.label.lower()}"
            yield Measure(f"{key}.{field.key}", name, field, _column(key, field.key))
    else:
        yield Measure(f"{key}.each", label, item, lambda sheet: list(sheet[key]))


def _column(key: str, field: str) -> Reader:
    return lambda sheet: [row[field] for row in sheet[key]]
