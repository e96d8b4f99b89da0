"""The sheets that a survey sets against each other: starters, and one for each special."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, TypeAlias

from msgspec import structs

from rulesets.engine.contract import Illegal
from rulesets.engine.contract.shapes import Shape, plain, shape_of
from rulesets.engine.log import Setup
from rulesets.engine.named import names_of, offering
from rulesets.engine.runner import AnySystem, opening_state

MOST_BUILDS = 12  # in one grid
MOST_GRIDS = 3
STARTERS = "Starters"

Builds: TypeAlias = dict[str, dict[str, Any]]  # sheets, by name


def pairings(system: AnySystem, setup: Setup) -> Iterator[tuple[str, str, str, Setup]]:
    """A grid's title, the builds in the first and second seats, and their duel.

    Each pair meets in both orders. Where the second seat is a GM's foe, each build meets that.
    """
    (one, _), (other, rival) = setup.sheets.items()
    is_foe = system.is_npc(system.read_sheet(rival))
    for title, builds in [*_families(system, setup)][:MOST_GRIDS]:
        rivals = {other: rival} if is_foe else builds
        for row, column in product(builds, rivals):
            duel = structs.replace(setup, sheets={one: builds[row], other: rivals[column]})
            if (is_foe or row != column) and _can_begin(system, duel):
                yield title, row, column, duel


def _families(system: AnySystem, setup: Setup) -> Iterator[tuple[str, Builds]]:
    options = system.read_options(setup.options)
    seated = {name: system.read_sheet(sheet) for name, sheet in setup.sheets.items()}
    first = next(iter(seated.values()))
    # The set-up's own sheets come first, and under their own names.
    players = {name: plain(sheet) for name, sheet in seated.items() if not system.is_npc(sheet)}
    starters = {n: plain(s) for n, s in system.starters.items() if n not in players}
    families = {STARTERS: players | starters}
    sheet_type: type = type(first)
    for part in offering(shape_of(sheet_type), names_of(options)).parts:
        families[part.label] = {n: plain(first) | {part.key: v} for n, v in _picks(part).items()}
    for title, builds in families.items():
        legal: Builds = {}
        for name, sheet in builds.items():
            if len(legal) < MOST_BUILDS and sheet not in legal.values():
                legal |= {name: sheet} if _is_legal(system, options, sheet) else {}
        if len(legal) > 1:
            yield title, legal


def _picks(part: Shape) -> dict[str, Any]:
    """What a field can hold, by name: one of a menu, or just one of a list of ticks."""
    if part.kind == "list" and (values := (item := part.parts[0]).values):
        return {"None": [], **{item.label_of(value): [value] for value in values}}
    return {part.label_of(value): value for value in part.values}


def _is_legal(system: AnySystem, options: Any, sheet: Mapping[str, Any]) -> bool:
    try:
        system.check_sheet(options, system.read_sheet(sheet))
    except Illegal:
        return False
    return True


def _can_begin(system: AnySystem, setup: Setup) -> bool:
    try:
        opening_state(system, setup)
    except Illegal:
        return False
    return True
