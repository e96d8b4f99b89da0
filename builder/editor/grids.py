"""A table, typed in place or pasted."""

from functools import partial
from typing import Any

from rulesets.engine.text import listed
from rulesets.rulebooks.format import label_of
from rulesets.rulebooks.limits import MOST_ENTRIES
from rulesets.rulebooks.parts.cases import match_of
from rulesets.rulebooks.problems import Mistake

from . import pasting
from .layout import Button, Grid, Input, Place, Unfit, opened
from .naming import name_input
from .spelling import as_case, as_number, case_in_words, unused
from .spots import Data, Spot

MOST_CELLS = 600  # that are drawn as inputs, which keeps a post under Django's 1,000 fields


def grid_of(table: Spot) -> Grid:
    columns, rows = table["columns"].children, table["rows"].children
    width = len(columns) or 1
    is_huge = width * len(rows) > MOST_CELLS
    pasted: list[str] = []
    paste = Input(f"{table.id}-paste", "Cells", "lines", "", pasted.append, longest=pasting.LONGEST)
    if is_huge:
        paste.shown, paste.write = pasting.as_text(table.value), partial(_paste, table)

    def use_paste() -> Place:
        return opened(table) if is_huge else _paste(table, "".join(pasted))

    return Grid(
        [] if is_huge else [_column(table, column) for column in columns],
        [] if is_huge else [_row(table, row, width) for row in rows],
        paste,
        Button(f"paste-{table.id}", "Use these cells", use_paste, uses=paste.id),
        _buttons(table),
        f"{table.key}({'move, rival.move' if columns else 'result'})",
    )


def _cell(spot: Spot, label: str) -> Input:
    def write(text: str) -> None:
        cells = spot.above.made()
        cells += [""] * (spot.position + 1 - len(cells))
        spot.set(as_number(as_case(text)))

    shown = "" if spot.value is None else case_in_words(spot.value)
    return Input(spot.id, label, "text", shown, write, longest=100)


def _column(table: Spot, column: Spot) -> tuple[Input, Button]:
    def remove() -> Place:
        _drop_column(table.value, column.position)
        return opened(table, f"column-{table.id}")

    name = f"column {column.position + 1}"
    heading = _cell(column, f"Heading of {name}")
    return heading, Button(f"remove-{column.id}", f"Remove {name}", remove)


def _row(table: Spot, row: Spot, width: int) -> tuple[Input, list[Input], Button]:
    def remove() -> Place:
        row.drop()
        return opened(table, f"row-{table.id}")

    heading, name = name_input(row), f"row {row.position + 1}"
    heading.label = f"Heading of {name}"
    against = [f" against {case_in_words(column)}" for column in table.value.get("columns", ())]
    cells = [_cell(row[n], heading.shown + (against or [" gives"])[n]) for n in range(width)]
    return heading, cells, Button(f"remove-{row.id}", f"Remove {name}", remove)


def _buttons(table: Spot) -> list[Button]:
    chart = table.value

    def add_row() -> Place:
        rows = table["rows"]
        _room(rows)
        _add_row(table.value, next_heading(list(rows.made())))
        return opened(table, f"{rows.children[-1].id}-name")

    def add_column() -> Place:
        columns = table["columns"]
        _room(columns)
        _add_column(table.value, next_heading(columns.value or ["word"]))
        return opened(table, columns.children[-1].id)

    buttons = [
        Button(f"row-{table.id}", "Add a row", add_row),
        Button(f"column-{table.id}", "Add a column", add_column),
    ]
    moves = table.book.get("moves", {})
    missing = [word for word in chart.get("rows", ()) if word not in moves]
    is_square = set(chart.get("rows", ())) == set(chart.get("columns", ()))
    if is_square and all(map(str.isidentifier, missing)) and 0 < len(missing) <= 12:

        def add_moves() -> Place:
            table.book.setdefault("moves", {}).update({word: {} for word in missing})
            return opened(table)

        label = f"Make {listed([*map(label_of, missing)])} {'moves' if missing[1:] else 'a move'}"
        buttons.append(Button(f"moves-{table.id}", label, add_moves))
    return buttons


def _room(many: Spot) -> None:
    if len(many.children) >= (most := many.declared.max_length or MOST_ENTRIES):
        raise Unfit(f"A table can have at most {most} {many.key}.")


def _paste(table: Spot, text: str) -> Place:
    columns, rows = pasting.read(text, table.value)
    table["rows"].set(rows)
    table["columns"].set(columns)
    return opened(table)


def next_heading(headings: list[Any]) -> str:
    """A word among words, and otherwise the number after the last."""
    try:
        last = match_of(str(headings[-1])) if headings else match_of("0")
    except Mistake:
        last = match_of("word")
    if last.words:
        return unused("new", headings)
    number = int(next((end for end in (last.high, last.low) if abs(end) < float("inf")), 0))
    return next(str(n) for n in range(number + 1, number + 200) if str(n) not in headings)


def of_moves(book: Data) -> Data:
    moves = list(book.get("moves") or ("first", "second"))
    return {"columns": moves, "rows": {move: [0] * len(moves) for move in moves}}


def add_move(book: Data, name: str) -> None:
    """Before it joins the moves, to each grid that has all of them."""
    for chart in _grids_of(book, set(book["moves"])):
        _add_column(chart, name)
        _add_row(chart, name)


def remove_move(book: Data, name: str) -> None:
    for chart in _grids_of(book, {*book["moves"], name}):
        _drop_column(chart, chart["columns"].index(name))
        del chart["rows"][name]


def _grids_of(book: Data, moves: set[str]) -> list[Data]:
    return [
        chart
        for chart in book.get("tables", {}).values()
        if moves and set(chart.get("rows", ())) == set(chart.get("columns", ())) == moves
    ]


def _blank(chart: Data) -> int | str:
    return pasting.blank_among([cell for row in chart.get("rows", {}).values() for cell in row])


def _add_row(chart: Data, heading: str) -> None:
    chart["rows"][heading] = [_blank(chart)] * (len(chart.get("columns", ())) or 1)


def _add_column(chart: Data, heading: str) -> None:
    if chart.get("columns"):  # Otherwise, the one cell of each row is the first column.
        blank = _blank(chart)
        for cells in chart.get("rows", {}).values():
            cells.append(blank)
    chart.setdefault("columns", []).append(heading)


def _drop_column(chart: Data, position: int) -> None:
    del chart["columns"][position]
    for cells in chart.get("rows", {}).values() if chart["columns"] else ():
        del cells[position : position + 1]
