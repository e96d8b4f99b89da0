"""A group's caps and budget for one system, and how a sheet stands against them."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from msgspec import Struct, structs

from rulesets.engine.contract.shapes import plain
from rulesets.engine.runner import AnySystem
from rulesets.engine.text import listed

from .measures import measures, renames


class Caps(Struct, frozen=True):
    """By the keys of `measures`. It is stored, so it can't move."""

    most: dict[str, float] = {}
    barred: dict[str, list[Any]] = {}
    costs: dict[str, int] = {}  # of a point
    budget: int | None = None

    def __bool__(self) -> bool:
        return bool(self.most or self.barred or self.costs)

    def carried(self, old: AnySystem, new: AnySystem) -> Self:
        """For another version of a rulebook, which may have renamed or dropped a field."""
        names, now = renames(old, new), {each.key: each.is_number for each in measures(new)}

        def kept(values: dict[str, Any], *, are_numbers: bool) -> dict[str, Any]:
            renamed = {names.get(key, key): value for key, value in values.items()}
            return {key: value for key, value in renamed.items() if now.get(key) == are_numbers}

        return structs.replace(
            self,
            most=kept(self.most, are_numbers=True),
            barred=kept(self.barred, are_numbers=False),
            costs=kept(self.costs, are_numbers=True),
        )

    def spent(self, system: AnySystem, sheet: Mapping[str, Any]) -> float:
        """A number below nought earns nothing back, or one dump stat would pay for anything."""
        whole = plain(system.read_sheet(sheet))
        points = (
            self.costs[each.key] * max(value, 0)
            for each in measures(system)
            if each.key in self.costs
            for value in each.values(whole)
        )
        return round(float(sum(points)), 6)

    def breaches(self, system: AnySystem, sheet: Mapping[str, Any]) -> Iterator[str]:
        whole = plain(system.read_sheet(sheet))
        for each in measures(system):
            values, most = each.values(whole), self.most.get(each.key)
            if most is not None and values and max(values) > most:
                yield f"{each.label} is {figure(max(values))}, and the cap is {figure(most)}."
            if used := [value for value in self.barred.get(each.key, ()) if value in values]:
                yield f"{each.label} can't be {listed([*map(each.shape.label_of, used)], 'or')}."
        if self.budget is not None and (spent := self.spent(system, sheet)) > self.budget:
            yield f"It costs {figure(spent)} points, and the budget is {self.budget:,}."

    def in_words(self, system: AnySystem) -> list[tuple[str, str]]:
        facts = [("Budget", f"{self.budget:,} points")] if self.costs else []
        for each in measures(system):
            said = []
            if each.key in self.most:
                said.append(f"up to {figure(self.most[each.key])}")
            if each.key in self.costs:
                said.append(f"costs {self.costs[each.key]} a point")
            if barred := self.barred.get(each.key):
                said.append(f"not {listed([*map(each.shape.label_of, barred)], 'or')}")
            if said:
                facts.append((each.label, ", ".join(said)))
        return facts


def figure(number: float) -> str:
    return f"{number:,.15g}"
