"""A table, typed in place or pasted."""

import json
from collections.abc import Iterator
from copy import deepcopy
from functools import partial

from rulesets.rulebooks.limits import MOST_ENTRIES

from . import charts, moves, pasting
from .layout import Button, Grid, Input, Place, Unfit, opened
from .naming import name_input
from .spelling import as_case, as_number, case_in_words, unused
from .spots import Spot, top_of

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
        _usage(table),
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
        charts.drop_column(table.value, column.position)
        return opened(table, f"column-{table.id}")

    name = f"column {column.position + 1}"
    heading = _cell(column, f"Heading of {name}")
    button = Button(f"remove-{column.id}", f"Remove {name}", remove)
    _tie_to_move(table, column.value, heading, button)
    return heading, button


def _row(table: Spot, row: Spot, width: int) -> tuple[Input, list[Input], Button]:
    def remove() -> Place:
        row.drop()
        return opened(table, f"row-{table.id}")

    heading, name = name_input(row), f"row {row.position + 1}"
    heading.label = f"Heading of {name}"
    against = [f" against {case_in_words(column)}" for column in table.value.get("columns", ())]
    cells = [_cell(row[n], heading.shown + (against or [" gives"])[n]) for n in range(width)]
    button = Button(f"remove-{row.id}", f"Remove {name}", remove)
    _tie_to_move(table, row.key, heading, button)
    return heading, cells, button


def _tie_to_move(table: Spot, word: str, heading: Input, button: Button) -> None:
    """In a grid of the moves, a heading is its move, so the grid stays whole."""
    if not moves.is_grid_of_them(table.book, table.value):
        return
    move = top_of(table.book)["moves"][list(table.book["moves"]).index(word)]

    def remove() -> Place:
        name = move.key
        move.drop()
        moves.forget(table.book, name)
        return opened(table, f"row-{table.id}")

    name = name_input(move)
    heading.shown, heading.write, heading.is_last = name.shown, name.write, True
    button.label, button.press = f"Remove the move {name.shown}", remove


def _buttons(table: Spot) -> list[Button]:
    def add_row() -> Place:
        rows = table["rows"]
        _room(rows)
        charts.add_row(table.value, charts.next_heading(list(rows.made())))
        return opened(table, f"{rows.children[-1].id}-name")

    def add_column() -> Place:
        columns = table["columns"]
        _room(columns)
        charts.add_column(table.value, charts.next_heading(columns.value or ["word"]))
        return opened(table, columns.children[-1].id)

    def add_move() -> Place:
        _room(table["columns"])
        moves.add_like_the_rest(table.book, unused("new_move", table.book["moves"]))
        return opened(table, f"{table['rows'].children[-1].id}-name")

    buttons = [
        Button(f"row-{table.id}", "Add a row", add_row),
        Button(f"column-{table.id}", "Add a column", add_column),
    ]
    if moves.is_grid_of_them(table.book, table.value):
        buttons = [Button(f"row-{table.id}", "Add a move", add_move)]
    return [*buttons, *_first_steps(table)]


def _first_steps(table: Spot) -> Iterator[Button]:
    """What makes a new grid of move against move count in a fight."""
    book, chart = table.book, table.value
    if not moves.words_of(chart):
        return
    missing = [word for word in chart["rows"] if word not in book.get("moves", {})]
    track = next(iter(top_of(book)["tracks"].children), None)

    def add_moves() -> Place:
        typed = deepcopy(chart)
        for word in missing:
            moves.add_like_the_rest(book, word)
        chart.update(typed)
        return opened(table)

    def use() -> Place:
        assert track
        whose = "me" if (out := track.value.get("out", "never")) == "never" else "rival"
        how = "take" if out == "empty" else "add"
        change = {"change": track.key, "of": whose, how: _usage(table)}
        steps = top_of(book)["round"]
        steps.made().append({"each": "everyone", "do": [change]})
        return opened(steps.children[-1]["do"][0])

    if missing:
        yield Button(f"moves-{table.id}", "Make its headings moves", add_moves)
    elif track and f"{table.key}(" not in json.dumps(book, ensure_ascii=False):
        yield Button(f"use-{table.id}", "Deal these amounts each round", use)


def _usage(table: Spot) -> str:
    return f"{table.key}({'move, rival.move' if table['columns'].value else 'result'})"


def _room(many: Spot) -> None:
    if len(many.children) >= (most := many.declared.max_length or MOST_ENTRIES):
        raise Unfit(f"A table can have at most {most} {many.key}.")


def _require_both_headings(table: Spot, rows: list[str], columns: list[str]) -> None:
    """Or else the check would only miss the old moves, which says nothing of the slip."""
    if set(table.book["moves"]) <= set(rows) & set(columns):
        return
    for headings, one, others, other in (
        (rows, "row", columns, "column"),
        (columns, "column", rows, "row"),
    ):
        if alone := next((each for each in headings if each not in others), None):
            raise Unfit(
                f"“{case_in_words(alone)}” heads a {one}, but no {other}. "
                "Each move heads a row and a column, spelt alike."
            )


def _paste(table: Spot, text: str) -> Place:
    columns, rows = pasting.read(text, table.value)
    is_of_moves = moves.is_grid_of_them(table.book, table.value)
    if is_of_moves:
        _require_both_headings(table, list(rows), columns)
    table["rows"].set(rows)
    table["columns"].set(columns)
    if is_of_moves:
        moves.follow(table.book, table.value)
    return opened(table)
