"""Finding a roster's header among a file's worksheets, separators and title rows."""

import re
from dataclasses import dataclass
from itertools import islice

from rulesets.engine.contract.reading import did_you_mean
from rulesets.engine.text import listed

from .grids import MOST_COLUMNS, Cell, Grid, Row, Unreadable, too_wide
from .shelves import NAME, NAMESAKE, Roster
from .text import fold, quoted, tidy

SEARCHED_ROWS = 30  # filled ones, from the top
LONGEST_HEADING = 100

# For a file with no column that is simply called "name".
_OTHER_NAMES = ("charactername", "character", "monstername", "monster")


@dataclass(frozen=True)
class Header:
    grid: Grid
    row: Row
    keys: dict[int, str]  # by column, for the known ones

    @property
    def rank(self) -> tuple[bool, int, int]:
        """Of two that know as many columns, the wider was split at the right separator."""
        width = 0 if self.grid.worksheet else len(self.row.cells)
        return not self.grid.is_hidden, len(set(self.keys.values())), width

    def place(self, column: int) -> str:
        """As in “C (Strength)”."""
        heading = self.row.cells.get(column)
        return f"{letters(column)} ({tidy(str(heading))[:40]})" if heading else letters(column)

    def column_of(self, key: str) -> int | None:
        return next((column for column, known in self.keys.items() if known == key), None)

    def is_repeated_by(self, row: Row) -> bool:
        return len(self.keys) > 1 and all(
            _folded(row.cells.get(column, "")) == _folded(self.row.cells[column])
            for column in self.keys
        )


def letters(column: int) -> str:
    """A, B, … Z, AA, from 0."""
    ahead, last = divmod(column, 26)
    return (letters(ahead - 1) if ahead else "") + chr(ord("A") + last)


def headers_in(grids: list[Grid], roster: Roster) -> list[Header]:
    """The likeliest header of each grid that has one, best first."""
    known, found, trouble = headings(roster), [], None
    for grid in grids:
        candidates = []
        try:
            for row in islice(grid.rows(), SEARCHED_ROWS):
                if keys := _keys(row, known):
                    candidates.append(Header(grid, row, keys))
        except Unreadable as error:  # It counts only if this turns out to be the roster's grid.
            trouble = trouble or error
        if candidates:
            found.append(max(candidates, key=lambda header: header.rank[:2]))
    if not found:
        columns = listed([field.key for field in roster.shelves[0].fields], "or")
        raise trouble or Unreadable(
            f"No column is headed “name”. Start with a row of headings: name, and any of {columns}."
        )
    return sorted(found, key=lambda header: header.rank, reverse=True)


def check_width(row: Row) -> None:
    if max(row.cells) >= MOST_COLUMNS:
        raise too_wide(row.number)


def headings(roster: Roster) -> dict[str, str]:
    """Each column's key, by its folded key and title."""
    shapes = [shape for shelf in roster.shelves for shape in shelf.columns.values()]
    shapes += [NAME, NAMESAKE]
    by_title = {_folded(shape.label): shape.key for shape in shapes}
    return by_title | {_folded(shape.key): shape.key for shape in shapes}


def unknown_columns(header: Header, roster: Roster) -> list[str]:
    """A sentence for each."""
    unused = set(headings(roster).values()) - set(header.keys.values()) - {NAMESAKE.key}
    return [
        f"Column {letters(column)}, {quoted(heading)}, is unknown and was ignored."
        + did_you_mean(str(heading), sorted(unused))
        for column, heading in header.row.cells.items()
        if column not in header.keys
    ]


def _keys(row: Row, known: dict[str, str]) -> dict[int, str]:
    """The row's known columns, if a name is among them."""
    words = {column: _folded(cell) for column, cell in islice(row.cells.items(), MOST_COLUMNS + 1)}
    keys = {column: known[word] for column, word in words.items() if word in known}
    for other in _OTHER_NAMES:
        if NAME.key not in keys.values():
            keys |= {column: NAME.key for column, word in words.items() if word == other}
    return keys if NAME.key in keys.values() else {}


def _folded(heading: Cell) -> str:
    if not isinstance(heading, str) or len(heading) > LONGEST_HEADING:
        return ""
    word = fold(re.sub(r"[.:*?#]", " ", tidy(heading)))
    return word.replace("our", "or").replace("ence", "ense")  # armour, defence
