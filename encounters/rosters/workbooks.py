"""Reading an .xlsx file."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import repeat
from typing import Any
from zipfile import ZipFile

from .grids import (
    LAST_ROW,
    MEGABYTE,
    MOST_COLUMNS,
    MOST_UNPACKED,
    MOST_WORKSHEETS,
    TOO_MANY_ROWS,
    Cell,
    Grid,
    Row,
    Spoilt,
    Unreadable,
)
from .text import is_blank

SAVE_AS = "Save the roster as .xlsx or CSV, or paste its cells."
AS_CSV = "Save the roster's worksheet as CSV."
# A small file can stand for a vast sheet: rows have gaps, and cells share their text.
MOST_CELLS = 2_000_000  # counting the blank ones up to each row's last
MOST_TEXT = 3 * MOST_UNPACKED
LONGEST_CELL = 32_767  # as in Excel

_OTHER_ZIPS = {
    "content.xml": "an OpenDocument file (.ods)",
    "Index/Document.iwa": "an Apple Numbers file",
    "word/document.xml": "a Word document",
    "xl/workbook.bin": "a binary Excel file (.xlsb)",
}
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def worksheets(data: bytes) -> list[Grid]:
    with _as_damage():
        _check_archive(data)
        book = _Workbook(data)
        if len(book.values.worksheets) > MOST_WORKSHEETS:
            raise Unreadable(f"That workbook has over {MOST_WORKSHEETS} worksheets. {AS_CSV}")
        return [
            Grid(partial(book.rows, index), sheet.title, sheet.sheet_state != "visible")
            for index, sheet in enumerate(book.values.worksheets)
        ]


def _check_archive(data: bytes) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        sizes = [(part.filename, part.file_size) for part in archive.infolist()]
    names = {name for name, _ in sizes}
    for name, what in _OTHER_ZIPS.items():
        if name in names:
            raise Unreadable(f"That file is {what}. {SAVE_AS}")
    if "[Content_Types].xml" not in names:
        raise Unreadable("That file is a zip archive. Unpack it, and choose the roster inside.")
    # zipfile never unpacks more than a part declares.
    if sum(size for _, size in sizes) > MOST_UNPACKED:
        raise Unreadable(f"That workbook unpacks to over {MOST_UNPACKED // MEGABYTE} MB. {AS_CSV}")


@contextmanager
def _as_damage() -> Iterator[None]:
    """openpyxl meets a broken file with whichever error its parsing happens to hit."""
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:
        raise Unreadable(f"That workbook is damaged. {SAVE_AS}") from error


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.cells = self.text = 0  # read so far
        self.values = self._load(data_only=True)

    @cached_property
    def formulas(self) -> Any:
        return self._load(data_only=False)

    def _load(self, *, data_only: bool) -> Any:
        from openpyxl import load_workbook  # slow to import, and most processes never need it

        warnings.filterwarnings("ignore", module="openpyxl")  # of features that it would not save
        file = io.BytesIO(self.data)
        return load_workbook(file, read_only=True, data_only=data_only, keep_links=False)

    def rows(self, index: int) -> Iterator[Row]:
        with _as_damage():
            sheet = self.values.worksheets[index]
            with sheet._get_source() as source:  # Read-only mode has no other way to merges.
                xml = source.read()
            formulas = _every_row(self.formulas.worksheets[index]) if _FORMULA.search(xml) else None
            self._count(text=len(xml))
            merges = _Merges(xml)
            pairs = zip(_every_row(sheet), formulas or repeat(()), strict=False)
            for number, (row, written) in enumerate(pairs, 1):
                self._count(cells=len(row) + 1)
                if not (cells := _filled(row, written)):
                    continue
                if number > LAST_ROW:
                    raise Unreadable(TOO_MANY_ROWS)
                filled = merges.filled_down(Row(number, cells))
                self._count(text=sum(len(c) for c in filled.cells.values() if isinstance(c, str)))
                yield filled

    def _count(self, *, cells: int = 0, text: int = 0) -> None:
        self.cells, self.text = self.cells + cells, self.text + text
        if self.cells > MOST_CELLS or self.text > MOST_TEXT:
            raise Unreadable(f"That workbook is too large to search. {AS_CSV}")


def _every_row(sheet: Any) -> Any:
    sheet.reset_dimensions()  # Some programs write wrong ones.
    return sheet.iter_rows()


def _filled(row: Any, written: Any) -> dict[int, Cell]:
    cells: dict[int, Cell] = {}
    for index, cell in enumerate(row):
        if cell.value is not None:
            if (value := _value(cell)) != "":
                cells[index] = value
        elif written and written[index].data_type == "f" and cell.data_type == "n":
            cells[index] = Spoilt(
                "This formula has no saved result. Open the file in a spreadsheet, and save it."
            )
    return cells


def _value(cell: Any) -> Cell:
    value = cell.value
    if cell.data_type == "e":
        return Spoilt(f"This formula ends in the error {value}.")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return value
    if isinstance(value, str) and len(value) > LONGEST_CELL:
        return Spoilt("This cell is too long.")
    if isinstance(value, str):
        return "" if is_blank(value) else value.replace("_x000D_", "\r")
    return Spoilt(
        "The spreadsheet has made this a date or a time. Format it as text, and retype it."
    )


class _Merges:
    """A cell merged down over several rows stands for each of them."""

    def __init__(self, xml: bytes) -> None:
        from openpyxl.utils import column_index_from_string

        self.bottoms = {
            (int(top), column_index_from_string(letters.decode()) - 1): int(bottom)
            for letters, top, bottom in _MERGE.findall(xml)
        }
        self.open: dict[int, tuple[int, Cell]] = {}

    def filled_down(self, row: Row) -> Row:
        for column, cell in row.cells.items():
            if column < MOST_COLUMNS and (bottom := self.bottoms.get((row.number, column))):
                self.open[column] = bottom, cell
        above = {i: cell for i, (bottom, cell) in self.open.items() if row.number <= bottom}
        return Row(row.number, dict(sorted((above | row.cells).items())))
