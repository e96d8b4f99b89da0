"""A rulebook that notes which of its moves and outcomes have come up."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, SupportsIndex

from .checking.checker import compile_book
from .checking.code import Code
from .format import Rulebook, Steps
from .problems import Path
from .system import RulebookSystem


class TracedSystem(RulebookSystem):
    """`unseen` loses each place as a fight reaches it, so it serves one playtest."""

    def __init__(self, book: Rulebook, key: str = "") -> None:
        super().__init__(book, key)
        code = _Tracer(book)
        self.program, self.unseen = compile_book(book, code), code.unseen
        for name, lookup in code.charts.items():
            paths: list[Path] = [("tables", name, "rows", row) for row in book.tables[name].rows]
            lookup.cells = _Rows(lookup.cells, paths, self.unseen)


class _Tracer(Code):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.unseen: dict[Path, None] = {}  # in the order that they are compiled

    def steps(self, key: str, steps: Steps, first: int = 0, **changes: Any) -> None:
        is_move = len(self.path) == 2 and self.path[0] == "moves"
        if is_move or (steps and self.path) or self.path[-1:] == ("cases",):
            self._mark(self.path if len(self.path) == 2 and key == "do" else (*self.path, key))
        super().steps(key, steps, first, **changes)

    @contextmanager
    def _only_when(self, when: str) -> Iterator[None]:
        with super()._only_when(when):
            if when:
                self._mark(self.path)
            yield

    def _mark(self, path: Path) -> None:
        self.unseen[path] = None
        self.emit(lambda play: self.unseen.pop(path, None), is_pure=True)


class _Rows(list[list[Any]]):
    def __init__(self, rows: list[list[Any]], paths: list[Path], unseen: dict[Path, None]) -> None:
        super().__init__(rows)
        self._paths, self._unseen = paths, unseen
        unseen.update(dict.fromkeys(paths))

    def __getitem__(self, row: SupportsIndex | slice) -> Any:
        if isinstance(row, int):
            self._unseen.pop(self._paths[row], None)
        return super().__getitem__(row)
