"""Runs the checker over a draft, and remembers what it knew at each place."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from msgspec import Struct, json

from ..checking.checker import compile_book
from ..checking.code import Code
from ..files import reading
from ..format import VERSION, Rulebook
from ..formulas.dice import Term
from ..formulas.syntax import Node
from ..formulas.values import UNKNOWN, Local, Type, Value
from ..problems import BadRulebook, Path
from ..steps.act import Act


class Scope(Struct, frozen=True):
    names: dict[str, Local]
    has_me: bool
    has_seats: bool
    has_begun: bool


class Compiled(Struct, frozen=True):
    text: str
    value: Value
    terms: tuple[Term, ...]


class Survey(Code):
    """A place has a scope for each time that it is compiled, as a routine is for each `run`."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.scopes: dict[Path, list[Scope]] = defaultdict(list)
        self.formulas: dict[Path, Compiled] = {}
        self.namers: dict[int, list[Path]] = defaultdict(list)  # by slot
        self.taken_as_words: dict[Path, list[Node]] = defaultdict(list)

    @contextmanager
    def at(self, *keys: str | int, root: Path | None = None) -> Iterator[None]:
        with super().at(*keys, root=root):
            scope = Scope(dict(self.names), self.has_me, self.has_seats, self.has_begun)
            self.scopes[self.path].append(scope)
            yield

    def formula(self, key: str, text: str, wanted: Type = UNKNOWN) -> Value:
        before = len(self.dice or ())
        value = super().formula(key, text, wanted)
        terms = tuple((self.dice or ())[before:])
        self.formulas.setdefault((*self.path, key), Compiled(text, value, terms))
        return value

    def word(self, node: Node) -> Value:
        self.taken_as_words[self.path].append(node)
        return super().word(node)

    def name(self, key: str, name: str, kind: Type, *, is_each: bool = False) -> Local:
        local = super().name(key, name, kind, is_each=is_each)
        self.namers[local.slot].append((*self.path, key))
        return local

    def scopes_at(self, path: Path) -> list[Scope]:
        """Of the nearest place round it that the checker reached."""
        while path and path not in self.scopes:
            path = path[:-1]
        return self.scopes.get(path) or [Scope({}, True, True, True)]

    def take_in_the_unused(self) -> None:
        """A move is often written before the round offers it, and a routine before it is run."""
        book = self.book
        if moves := tuple(name for name in book.moves if name not in self.moves_offered):
            self.steps("unused", (Act("me", moves),), has_me=True, in_turn=True)
        for name, routine in book.routines.items():
            if name not in self.routines_run:
                with self.at("routines", name):
                    self.steps("do", routine.do, has_me=True, running=(name,))


def survey_of(data: Any) -> Survey:
    """Shared between callers, who must not change it."""
    return _survey(json.encode(data))


@lru_cache(maxsize=4)
def _survey(encoded: bytes) -> Survey:
    try:
        book, _ = reading.from_data(json.decode(encoded))
    except BadRulebook:
        book = Rulebook(rulebook=VERSION, name="", round=())
    survey = Survey(book)
    with suppress(BadRulebook):
        compile_book(book, survey)
    with suppress(BadRulebook):
        survey.take_in_the_unused()
    return survey
