"""A place in a draft's plain data, with the shape that the format gives it."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from rulesets.engine.contract.shapes import Shape, shape_of
from rulesets.rulebooks.format import Rulebook, Step
from rulesets.rulebooks.problems import Path
from rulesets.rulebooks.steps import KINDS

Data: TypeAlias = dict[str, Any]

# The keys that name an entry, with the section that it is in.
REFERS = {
    "change": "tracks",
    "give": "conditions",
    "lift": "conditions",
    "run": "routines",
    "moves": "moves",
}


@dataclass(frozen=True)
class Spot:
    """An entry is known by its position, so that its spot and its fields outlast a renaming."""

    book: Data
    declared: Shape
    parent: "Spot | None" = None
    step: str | int = ""  # from the parent: a key, or a position

    @property
    def id(self) -> str:
        """As in “moves-2-do-0-take”."""
        return f"{self.parent.id}-{self.step}".removeprefix("-") if self.parent else ""

    @property
    def above(self) -> "Spot":
        assert self.parent
        return self.parent

    @property
    def position(self) -> int:
        return int(self.step)

    @property
    def key(self) -> Any:
        if isinstance(self.step, int) and self.above.declared.kind == "dict":
            return list(self.above.value)[self.step]
        return self.step

    @property
    def path(self) -> Path:
        return (*self.parent.path, self.key) if self.parent else ()

    @property
    def value(self) -> Any:
        """None if it is left out."""
        if not self.parent:
            return self.book
        holder = self.parent.value or {}
        if isinstance(self.step, str):
            return holder.get(self.step)
        items = list(holder.values()) if isinstance(holder, dict) else holder
        return items[self.step] if self.step < len(items) else None

    @property
    def shape(self) -> Shape:
        """For a step, that of its own kind."""
        if self.declared.struct is not Step:
            return self.declared
        return shape_of(next(KINDS[key] for key in self.value if key in KINDS))

    @property
    def holds_steps(self) -> bool:
        return self.declared.kind == "list" and self.declared.parts[0].struct is Step

    def __getitem__(self, step: str | int) -> "Spot":
        shape = self.shape
        if shape.kind == "struct":
            return Spot(self.book, {part.key: part for part in shape.parts}[str(step)], self, step)
        return Spot(self.book, shape.parts[-1], self, step)

    @property
    def children(self) -> list["Spot"]:
        if self.declared.kind == "struct":
            return [Spot(self.book, part, self, part.key) for part in self.shape.parts]
        is_many = self.declared.kind in ("list", "dict")
        return [self[number] for number in range(len(self.value or ()))] if is_many else []

    @property
    def step_lists(self) -> list["Spot"]:
        """The lists of steps that it holds, without those inside them."""
        if self.holds_steps:
            return [self]
        return [steps for child in self.children for steps in child.step_lists]

    @property
    def steps(self) -> list["Spot"]:
        """All that it holds, however they are nested."""
        own = (step for steps in self.step_lists for step in steps.children)
        return [each for step in own for each in (step, *step.steps)]

    def made(self) -> Any:
        """Its list or dict, which is put in if it was left out."""
        if self.value is None:
            self.set([] if self.declared.kind == "list" else {})
        return self.value

    def set(self, value: Any) -> None:
        self.above.made()[self.key] = value

    def drop(self) -> Any:
        return None if self.value is None else self.above.value.pop(self.key)

    def rekey(self, key: str) -> None:
        """Give an entry another key, in the same position."""
        old = self.key
        self.above.set({key if k == old else k: v for k, v in self.above.value.items()})

    def swap(self, position: int) -> "Spot":
        """Change places with another of its list or dict, and give the spot that it has then."""
        holder = self.above.value
        items = list(holder.items() if isinstance(holder, dict) else holder)
        items[self.position], items[position] = items[position], items[self.position]
        self.above.set(type(holder)(items))
        return self.above[position]

    def find(self, path: Path) -> "Spot":
        """The nearest that there is to a problem's path."""
        found = next((c for c in self.children if path and c.key == path[0]), None)
        return found.find(path[1:]) if found else self


def top_of(book: Data) -> Spot:
    return Spot(book, shape_of(Rulebook))


def is_duel(book: Data) -> bool:
    players = book.get("players", {})
    return bool((players.get("sides", "alone"), players.get("most", 2)) == ("alone", 2))


def is_party(book: Data) -> bool:
    return bool(book.get("players", {}).get("sides") == "party")


def is_within(at: str, outer: str) -> bool:
    """Of two ids."""
    return f"{at}-".startswith(f"{outer}-")
