"""Where a roster's rows are kept, and which columns each place has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from django.db.models import QuerySet
from msgspec import Struct

from encounters.actions.bestiary import MOST_MONSTERS
from encounters.actions.characters import MOST_CHARACTERS
from encounters.models import Character, Colour
from encounters.models.hunts import HUNT, Monster
from encounters.people import User
from encounters.table.known_rules import KnownRules
from encounters.table.systems import run_by_a_gm, with_sheets_of
from rulesets import registry
from rulesets.catalogue import catalogue
from rulesets.engine.contract import read
from rulesets.engine.contract.shapes import Shape, plain, shape_of
from rulesets.engine.named import offering
from rulesets.engine.runner import AnySystem

from .annexes import Annex, annexing
from .text import fold, tidy

BESTIARY = "bestiary"

NAME = Shape("str", key="name", title="Name")
NAMESAKE = Shape("int", key="namesake", title="Namesake", ge=1, le=MOST_CHARACTERS, default=None)

Kept: TypeAlias = Character | Monster


@dataclass(frozen=True, eq=False)
class Shelf:
    """One system's characters, or its part of the bestiary."""

    model: type[Kept]
    ruleset: str
    sheet_type: type[Struct]
    extras: Mapping[str, Shape]  # the columns that aren't on the sheet, by the model's field
    most: int  # of the model's rows, in one account
    owner: User | None = None  # whose tables' roles and debuffs a row may name

    @property
    def noun(self) -> str:
        return str(self.model._meta.verbose_name)

    @cached_property
    def _known(self) -> KnownRules:
        return KnownRules(self.owner, registry.find(self.ruleset))

    @cached_property
    def fields(self) -> tuple[Shape, ...]:
        return offering(shape_of(self.sheet_type), self._known.names).parts

    @cached_property
    def own_columns(self) -> dict[str, Shape]:
        return {shape.key: shape for shape in (*self.fields, *self.extras.values())}

    @cached_property
    def annexes(self) -> list[Annex]:
        if self.owner is None or self.model is not Character:
            return []
        about = {"owner": self.owner, "ruleset": self.ruleset, "taken": self.own_columns}
        replies: Any = annexing.send(Character, **about)
        return [annex for _, annex in replies if isinstance(annex, Annex)]

    @cached_property
    def columns(self) -> dict[str, Shape]:
        annexed = (shape for annex in self.annexes for shape in annex.columns.values())
        return self.own_columns | {shape.key: shape for shape in annexed}

    @cached_property
    def tag(self) -> Shape | None:
        """A field with only one possible value marks a row as this shelf's."""
        return next((field for field in self.fields if len(field.values) == 1), None)

    def whole_sheet(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """With its defaults filled in. Raises `Illegal` if the rules refuse it."""
        sheet = read(data, self.sheet_type)
        if self._known.names:
            self._known.check(sheet)
        return dict(plain(sheet))

    def values_of(self, kept: Kept) -> dict[str, Any]:
        """What is in each of its own columns."""
        system = self._known.system
        sheet = plain(system.read_sheet(kept.carried_to(system).data))
        if kept.left_at_id:  # It is shown as it is, with what needs mending.
            sheet |= {key: value for key, value in kept.sheet.items() if key in sheet}
        return {**sheet, **{shape.key: getattr(kept, name) for name, shape in self.extras.items()}}

    def owned_by(self, owner: User) -> QuerySet[Any]:
        """Oldest first, which is how namesakes are numbered."""
        return self.model.objects.filter(owner=owner, ruleset=self.ruleset).order_by("pk")

    def new(self, owner: User, name: str) -> Kept:
        return self.model(owner=owner, name=name, ruleset=self.ruleset)


@dataclass(frozen=True)
class Roster:
    """A kind of file. A row goes on the first shelf, unless it has another's tag."""

    key: str
    name: str
    shelves: tuple[Shelf, ...]

    @cached_property
    def columns(self) -> dict[str, Shape]:
        """Every field that a column can hold, by key."""
        columns = {NAME.key: NAME}
        for shelf in self.shelves:
            columns |= {key: shape for key, shape in shelf.columns.items() if key not in columns}
        return columns | {NAMESAKE.key: NAMESAKE}

    def shelf_for(self, cells: Mapping[str, object]) -> Shelf:
        for shelf in self.shelves:
            if shelf.tag and fold(tidy(str(cells.get(shelf.tag.key)))) == shelf.tag.values[0]:
                return shelf
        return self.shelves[0]


def rosters(owner: User | None = None) -> dict[str, Roster]:
    systems = with_sheets_of(owner)
    foes = {
        key: Shelf(Monster, key, system.foe_type, _MONSTER_EXTRAS, MOST_MONSTERS, owner)
        for key, system in run_by_a_gm(systems).items()
        if system.foe_type
    }
    monsters = foes.pop(HUNT)
    found = {}
    for system in systems:
        key = system.key
        own = Shelf(Character, key, system.sheet_type, _CHARACTER_EXTRAS, MOST_CHARACTERS, owner)
        shelves = (own, monsters) if key == monsters.ruleset else (own,)
        found[key] = Roster(key, f"{system.name} characters", shelves)
    found[BESTIARY] = Roster(BESTIARY, "Bestiary", (monsters,))
    for key, shelf in foes.items():
        found[f"{key}_foes"] = Roster(f"{key}_foes", f"{registry.find(key).name} foes", (shelf,))
    return found


def by_kind(on_offer: Mapping[str, Roster]) -> dict[str, list[Roster]]:
    """For a menu: the built-in systems' rosters under no heading, and then the rulebooks'."""
    systems = catalogue(
        dict.fromkeys(registry.find(r.shelves[0].ruleset) for r in on_offer.values())
    )
    kinds: list[tuple[str, Sequence[AnySystem]]] = [("", systems.first), *systems.kinds]
    return {
        kind: [r for s in of_kind for r in on_offer.values() if r.shelves[0].ruleset == s.key]
        for kind, of_kind in kinds
    }


def _prose(name: str) -> Shape:
    field: Any = Monster._meta.get_field(name)
    title = field.verbose_name.capitalize()
    return Shape("str", key=name, title=title, default="", max_length=field.max_length)


_MONSTER_EXTRAS = {name: _prose(name) for name in ("description", "notes")}

# Named so that a guild's own "Colour" or "Retired" column isn't taken for them.
_CHARACTER_EXTRAS = {
    "colour": Shape("choice", key="card_colour", values=tuple(Colour.values), default="crimson"),
    "is_retired": Shape("bool", key="is_retired", default=False),
    "is_npc": Shape("bool", key="is_npc", title="Is NPC", default=False),
}
