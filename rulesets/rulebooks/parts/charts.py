"""A rulebook's tables: ranges to outcomes, and grids of one thing against another."""

from typing import TYPE_CHECKING, Any

from rulesets.engine.contract import Fault

from ..format import Chart
from ..formulas.values import NUMBER, UNKNOWN, Value, word_type
from ..problems import Mistake
from ..running.play import Play
from .cases import Match, cell_of, check_apart, match_of

if TYPE_CHECKING:
    from ..checking.code import Code


class Lookup:
    """A table, checked and ready for formulas to call."""

    def __init__(self, name: str, chart: Chart, code: "Code") -> None:
        self.name = name
        self.columns: list[Match] = []
        self.rows: list[Match] = []
        self.cells: list[list[Any]] = []
        for number, text in enumerate(chart.columns):
            with code.at("columns", number):
                self._add(self.columns, text)
        for text, cells in chart.rows.items():
            with code.at("rows", text):
                self._add(self.rows, text)
                self.cells.append([cell_of(cell) for cell in cells])
                if len(cells) != (wanted := len(chart.columns) or 1):
                    raise Mistake(f"this row has {len(cells)} cells, and needs {wanted}.")
        every = [cell for row in self.cells for cell in row]
        words = [cell for cell in every if isinstance(cell, str)]
        self.type = word_type(*words) if words else NUMBER
        if not chart.rows:
            code.complain("a table needs some “rows”.")
        elif 0 < len(words) < len(every):
            numbers = [cell for cell in every if not isinstance(cell, str)]
            odd = min(words, numbers, key=len)[0]
            code.complain(f"its cells must be all numbers or all words, but one is “{odd}”.")

    def _add(self, headings: list[Match], text: str) -> None:
        match = match_of(text)
        check_apart(match, headings)
        headings.append(match)

    def look_up(self, keys: list[Value]) -> Value:
        for key, headings, noun in zip(
            keys, (self.rows, self.columns), ("row", "column"), strict=False
        ):
            self._check(key, headings, noun)
        row, column = keys[0].run, keys[1].run if self.columns else None

        def run(play: Play) -> Any:
            cells = self.cells[self._find(row(play), self.rows)]
            return cells[self._find(column(play), self.columns) if column else 0]

        return Value(self.type, run)

    def _check(self, key: Value, headings: list[Match], noun: str) -> None:
        if key.type == UNKNOWN or not headings:
            return
        wanted = word_type() if headings[0].words else NUMBER
        if key.type.kind != wanted.kind:
            raise Mistake(f"a {noun} of “{self.name}” is found by {wanted}, not {key.type}.")
        for word in sorted(key.type.words):
            if not any(word in heading for heading in headings):
                raise Mistake(f"the table “{self.name}” has no {noun} for “{word}”.")

    def _find(self, key: Any, headings: list[Match]) -> int:
        for number, heading in enumerate(headings):
            if key in heading:
                return number
        raise Fault(f"the table “{self.name}” has nothing for {key}.")
