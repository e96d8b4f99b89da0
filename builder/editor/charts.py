"""A table's rows and columns, as plain data."""

from math import inf
from typing import Any

from rulesets.rulebooks.parts.cases import match_of
from rulesets.rulebooks.problems import Mistake

from .spelling import unused
from .spots import Data


def of_moves(book: Data) -> Data:
    moves = list(book.get("moves") or ("first", "second"))
    return {"columns": moves, "rows": {move: [0] * len(moves) for move in moves}}


def next_heading(headings: list[Any]) -> str:
    """A word among words, and otherwise the number after the last."""
    try:
        last = match_of(str(headings[-1] if headings else 0))
    except Mistake:
        last = match_of("word")
    if last.words:
        return unused("new", headings)
    number = int(next((end for end in (last.high, last.low) if abs(end) < inf), 0))
    return next(str(n) for n in range(number + 1, number + 200) if str(n) not in headings)


def blank_among(rows: Any) -> int | str:
    return "none" if any(str(cell)[:1].isalpha() for row in rows for cell in row) else 0


def add_row(chart: Data, heading: str) -> None:
    rows = chart.setdefault("rows", {})
    rows[heading] = [blank_among(rows.values())] * (len(chart.get("columns", ())) or 1)


def add_column(chart: Data, heading: str) -> None:
    rows = chart.get("rows", {}).values()
    if chart.get("columns"):  # Otherwise, the one cell of each row is the first column.
        blank = blank_among(rows)
        for cells in rows:
            cells.append(blank)
    chart.setdefault("columns", []).append(heading)


def drop_column(chart: Data, position: int) -> None:
    del chart["columns"][position]
    for cells in chart.get("rows", {}).values() if chart["columns"] else ():
        del cells[position : position + 1]
