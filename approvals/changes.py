"""How a sheet differs from an earlier one, which may be of another version of its rulebook."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rulesets.engine.contract.shapes import Shape, plain
from rulesets.engine.runner import AnySystem
from rulesets.engine.wording import in_words

from .measures import fields_of, renames


class Sheet(NamedTuple):
    system: AnySystem
    values: dict[str, Any]  # every field's, so that a changed default shows too

    @classmethod
    def of(cls, system: AnySystem, data: Mapping[str, Any]) -> "Sheet":
        return cls(system, plain(system.read_sheet(data)))

    @property
    def parts(self) -> dict[str, Shape]:
        return {part.key: part for part in fields_of(self.system) if part.key in self.values}


class Change(NamedTuple):
    label: str
    was: str  # empty for a field that is new
    now: str  # empty for one that has gone

    def __str__(self) -> str:
        if not self.now:
            return f"{self.label} has gone"
        was = f" instead of {self.was}" if self.was else ", which is new"
        return f"{self.label} is {self.now}{was}"


def changes(old: Sheet, new: Sheet) -> list[Change]:
    names = renames(old.system, new.system)
    before = {names.get(key, key): (part, old.values[key]) for key, part in old.parts.items()}
    found = []
    for key, part in new.parts.items():
        now = new.values[key]
        if key not in before:
            found.append(Change(part.label, "", in_words(now, part)))
            continue
        earlier, was = before.pop(key)
        if _unnamed(was) != _unnamed(now):
            found.append(Change(part.label, in_words(was, earlier), in_words(now, part)))
    return found + [Change(part.label, in_words(was, part), "") for part, was in before.values()]


def _unnamed(value: Any) -> Any:
    """What a weapon is called is no number."""
    if isinstance(value, list):
        return [item | {"name": ""} if isinstance(item, dict) else item for item in value]
    return value
