"""Reads a table as it is copied from a spreadsheet or a forum post."""

import re
from itertools import islice
from typing import Any
from unicodedata import normalize

from encounters.rosters.files import grids_in
from encounters.rosters.grids import Unreadable
from encounters.rosters.text import is_totals
from rulesets.rulebooks.limits import MOST_BYTES, MOST_ENTRIES

from .charts import blank_among
from .layout import Unfit
from .spelling import as_case, as_number, case_in_words
from .spots import Data

LONGEST = MOST_BYTES
MOST_ROWS = 100
SEPARATORS = "\t;|,"
_EXAMPLE = "Copy it from the spreadsheet with its headings, one row on each line."


def read(text: str, chart: Data) -> tuple[list[Any], dict[str, list[Any]]]:
    """Its columns and rows. Numbers with no headings fill a table of their own size."""
    lines = _lines(text)
    columns, rows = chart.get("columns", []), chart.get("rows", {})
    is_same_size = len(lines) == len(rows) and {*map(len, lines)} == {len(columns) or 1}
    if is_same_size and not any(cell[:1].isalpha() for line in lines for cell in line):
        return columns, _filled(list(rows), lines, len(columns) or 1)
    width = max(map(len, lines)) - 1
    if not 0 < width <= MOST_ENTRIES:
        raise Unfit(f"A row needs a heading, and from 1 to {MOST_ENTRIES} cells. {_EXAMPLE}")
    columns = []
    if width == 1:
        lines = _without_headers(lines)
    else:  # Its corner may be labelled, blank or left out.
        columns, lines = lines[0][-width:], lines[1:]
        if len(columns) < width or not all(columns):
            raise Unfit(f"A column has no heading. {_EXAMPLE}")
    if not lines:
        raise Unfit("That has only a row of headings. Copy the rows under it too.")
    headings = [line[0] for line in lines]
    if not all(headings):
        raise Unfit(f"A row has no heading. {_EXAMPLE}")
    if twice := next((each for each in headings if headings.count(each) > 1), None):
        raise Unfit(f"Two rows have the heading “{case_in_words(twice)}”. {_EXAMPLE}")
    return columns, _filled(headings, [line[1:] for line in lines], width)


def as_text(chart: Data) -> str:
    lines = [["", *chart["columns"]], *([key, *cells] for key, cells in chart["rows"].items())]
    return "\n".join("\t".join(map(case_in_words, line)) for line in lines)


def _lines(text: str) -> list[list[str]]:
    """Without blank rows and columns, or the rule under a Markdown table's headings."""
    if not text.strip():
        raise Unfit("Paste some cells first.")
    if not re.search("[\t;,|]", text):
        text = re.sub("[ \xa0]{2,}", "\t", text)  # as a forum shows a table
    if not text.lstrip("\ufeff").startswith("sep="):  # The first line may be a title, with none.
        lines = text.splitlines()
        separator = max(SEPARATORS, key=lambda each: sum(each in line for line in lines))
        text = f"sep={separator}\n{text}"
    try:
        found = list(islice(grids_in(text.encode())[0].rows(), MOST_ROWS + 3))
    except Unreadable as error:
        raise Unfit(str(error).replace("That file", "That").replace("roster", "table")) from None
    rows = [
        {column: as_case(_plain(str(cell))) for column, cell in row.cells.items()}
        for row in found
        if not all(re.fullmatch(r" *:?-{2,}:? *", str(cell)) for cell in row.cells.values())
    ]
    while rows[1:] and len(rows[0]) == 1 and max(map(len, rows)) > 2:  # a title
        del rows[0]
    if rows[1:] and is_totals(next(iter(rows[-1].values()))):
        del rows[-1]
    if not 0 < len(rows) <= MOST_ROWS + 1:
        raise Unfit(f"A table has from 1 to {MOST_ROWS} rows.")
    used = sorted({column for row in rows for column in row})[: MOST_ENTRIES + 2]
    filled = [[row.get(column, "") for column in used] for row in rows]
    return [line[: max((n + 1 for n, c in enumerate(line) if c), default=1)] for line in filled]


def _plain(cell: str) -> str:
    """Without a spreadsheet's or a forum's dress."""
    cell = normalize("NFKC", cell.replace("½", ".5")).replace("⁄", "/").strip(" *")
    cell = re.sub(r"^(-?)\.(?=\d)", r"\g<1>0.", cell)
    if re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", cell):
        raise Unfit(f"“{cell}” can be read two ways. Leave out the mark, or write a fraction.")
    if re.fullmatch(r"-?\d{1,3}( \d{3})+", cell):
        return cell.replace(" ", "")
    return "" if cell.lower() == "n/a" else re.sub(r"^(-?\d+)[.,]00?$", r"\1", cell)


def _without_headers(lines: list[list[str]]) -> list[list[str]]:
    """For two columns. Whatever stands above the first range is a title."""
    is_range = [bool(re.match(r"(-|\.\.)?\d(?!\d*d\d)", line[0])) for line in lines]
    if any(is_range) and all(is_range[(first := is_range.index(True)) :]):
        return lines[first:]
    full = [line for line in lines if len(line) > 1]
    if full == lines[-1:] and all(re.match(r"\d*[^\W\d]", cell) for cell in full[0]):
        return []  # “Roll, Damage”, perhaps under a title, and over nothing
    has_header = not lines[0][0] or (lines[0][0][:1].isalpha() and _is_over_numbers(lines))
    return lines[has_header:]


def _is_over_numbers(lines: list[list[str]]) -> bool:
    """Whether the first line is words such as “Roll, Damage”, over a column of numbers."""
    columns = zip(*lines, strict=False)
    return any(
        top[:1].isalpha() and rest and not any(cell[:1].isalpha() for cell in rest)
        for top, *rest in columns
    )


def _filled(headings: list[str], lines: list[list[str]], width: int) -> dict[str, list[Any]]:
    blank = blank_among(lines)
    return {
        heading: [
            blank if cell in ("", "-", "–", "—") else as_number(cell)
            for cell in [*line, *[""] * (width - len(line))]
        ]
        for heading, line in zip(headings, lines, strict=True)
    }
