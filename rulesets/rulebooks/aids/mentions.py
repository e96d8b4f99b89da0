"""Finds every place where a draft mentions a name, and what the name means there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from rulesets.engine.contract.shapes import Shape, shape_of

from ..format import Rulebook, Step
from ..formulas.names import BUILT_IN
from ..formulas.syntax import Node, names_in, parse
from ..limits import LONGEST_FORMULA, MOST_NESTING
from ..parts.sentences import PLACEHOLDER
from ..problems import Mistake, Path
from ..steps import KINDS
from .survey import survey_of

# Names of different kinds can be spelt alike. A value is an option, field, track or condition,
# a word is a move, a choice or a table's cell, and a local is what a step has named.
Kind: TypeAlias = Literal["value", "word", "table", "routine", "local", "other"]

VALUES = ("options", "sheet", "foe_sheet", "tracks", "conditions")
_KINDS: dict[str, Kind] = {  # by the key that holds the name
    **dict.fromkeys((*VALUES, "cost", "change", "give", "lift", "starters", "foes"), "value"),
    **dict.fromkeys(("moves", "choices"), "word"),
    **dict.fromkeys(("routines", "run"), "routine"),
    **dict.fromkeys(("as", "let", "ask", "choose", "with"), "local"),
    "tables": "table",
}


class Mention(Struct, frozen=True):
    path: Path
    name: str
    kind: Kind
    slots: frozenset[int] = frozenset()  # of a local
    is_in_text: bool = False  # in a formula, a sentence or a table, and not a name by itself


def mentions_in(data: Any) -> list[Mention]:
    found = []

    def keep(mention: Mention) -> str:
        found.append(mention)
        return mention.name

    respelt(data, keep)
    return found


def respelt(data: Any, spell: Callable[[Mention], str]) -> Any:
    """A copy in which each mention is spelt as the function says."""
    return _Walk(data, spell).part(data, shape_of(Rulebook), (), "")


class _Walk:
    def __init__(self, data: Any, spell: Callable[[Mention], str]) -> None:
        self.survey, self.spell = survey_of(data), spell
        book = self.survey.book
        self.values = {*book.options, *book.fields, *book.tracks, *book.conditions}

    def part(self, value: Any, shape: Shape, path: Path, key: str) -> Any:
        """`key` is the nearest of the format's own keys above it."""
        if len(path) > MOST_NESTING:
            return value
        if isinstance(value, dict):
            return self._entries(value, shape, path, key)
        if shape.kind == "list" and isinstance(value, list):
            return [self.part(v, shape.parts[0], (*path, n), key) for n, v in enumerate(value)]
        if shape.kind == "list":  # One item can stand for a list of one.
            return self.part(value, shape.parts[0], (*path, 0), key)
        return self._scalar(value, shape, path, key) if isinstance(value, str | bool) else value

    def _entries(self, value: dict[Any, Any], shape: Shape, path: Path, key: str) -> Any:
        if shape.kind == "dict":
            return {
                self.part(name, shape.parts[0], at := (*path, _as_read(name)), key): self.part(
                    item, shape.parts[1], at, key
                )
                for name, item in value.items()
            }
        if shape.struct is Step:
            shape = next((shape_of(KINDS[name]) for name in value if name in KINDS), shape)
        parts = {part.key: part for part in shape.parts}
        return {
            name: self.part(item, parts[name], (*path, name), name) if name in parts else item
            for name, item in value.items()
        }

    def _scalar(self, value: str | bool, shape: Shape, path: Path, key: str) -> Any:
        if shape.kind == "any":
            return self._setting(value, path)
        if isinstance(value, bool) or not value:
            return value
        if "name" in shape.extra:
            slots = frozenset(s for s, paths in self.survey.namers.items() if path in paths)
            return self._spelt(value, Mention(path, _as_read(value), _KINDS[key], slots))
        if shape.extra.get("formula") == "case":
            return " or ".join(self._word(word, path) for word in value.split(" or "))
        if "formula" in shape.extra:
            return self._formula(value, path)
        if key in ("say", "prompt"):
            return PLACEHOLDER.sub(lambda found: f"{{{self._formula(found[1], path)}}}", value)
        return value

    def _spelt(self, written: Any, mention: Mention) -> Any:
        """What isn't renamed stays exactly as it was typed."""
        return written if (name := self.spell(mention)) == mention.name else name

    def _word(self, word: str, path: Path) -> Any:
        return self._spelt(word, Mention(path, _as_read(word), "word", is_in_text=True))

    def _setting(self, value: str | bool, path: Path) -> Any:
        """A field's default, or a line of a ready-made sheet."""
        book = self.survey.book
        name = path[-1] if path[0] in ("starters", "foes") else path[1]
        fields = [each[str(name)] for each in (book.options, book.fields) if name in each]
        if not any(field.choices for field in fields):
            return value
        word = ("no", "yes")[value] if isinstance(value, bool) else _as_read(value)
        return self._spelt(value, Mention(path, word, "word", is_in_text=True))

    def _formula(self, written: str, path: Path) -> str:
        if len(written) > LONGEST_FORMULA * 2:
            return written
        text = written.lower()
        pieces, done = [], 0
        for (at, name), is_word in zip(names_in(text), self._words_in(text, path), strict=False):
            end = at + len(name)
            is_called = text[end:].lstrip().startswith("(")
            kind, slots = self._meaning(name, path, is_called=is_called, is_word=is_word)
            if (new := self.spell(Mention(path, name, kind, slots, is_in_text=True))) != name:
                pieces += [text[done:at], new]
                done = end
        return "".join([*pieces, text[done:]]) if pieces else written

    def _words_in(self, text: str, path: Path) -> Iterator[bool]:
        """For each name in turn, whether the checker took it for a word that was wanted there."""
        words = self.survey.taken_as_words.get(path, ())
        with suppress(Mistake):
            for node in _named(parse(" ".join(text.split()))):
                yield any(node is word for word in words)
        while True:
            yield False

    def _meaning(
        self, name: str, path: Path, *, is_called: bool, is_word: bool
    ) -> tuple[Kind, frozenset[int]]:
        survey = self.survey
        slots = frozenset(s.names[name].slot for s in survey.scopes_at(path) if name in s.names)
        kinds: dict[Kind, bool] = {
            "table": is_called and name in survey.book.tables,
            "other": is_called or (name in BUILT_IN and not is_word),
            "local": bool(slots) and not is_word,
            "value": name in self.values and not is_word,
            "word": name in survey.words,
        }
        kind: Kind = next((kind for kind, holds in kinds.items() if holds), "other")
        return kind, slots if kind == "local" else frozenset()


def _named(node: Node) -> Iterator[Node]:
    """The nodes that have a name, in the order that they are written."""
    if node.kind in ("name", "call"):
        yield node
    for part in node.parts:
        yield from _named(part)
    if node.kind == "dot":
        yield node


def _as_read(key: Any) -> str:
    return " ".join(str(key).lower().split())
