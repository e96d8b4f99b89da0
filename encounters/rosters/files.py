"""Telling what a file is by its contents, and reading it if it is text."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from .grids import (
    LAST_ROW,
    MEGABYTE,
    MOST_BYTES,
    TOO_MANY_ROWS,
    Cell,
    Grid,
    Row,
    Unreadable,
    too_wide,
)
from .text import is_blank
from .workbooks import SAVE_AS, worksheets

SEPARATORS = "\t;,|"
WIDEST_SPREADSHEET = 16_384  # A row may run on this far with blank cells.

_MISTAKES = {
    rb"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or one with a password",
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF": "a picture",
    rb"\{\\rtf": "a word processor's document",
    rb"\x1f\x8b|Rar!|7z\xbc\xaf": "a compressed archive",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table)": "a web page or XML",
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"': "JSON",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_AS_UTF8 = "Save it as “CSV UTF-8” or as .xlsx."
_SEP_LINE = re.compile(r'"?sep=([^\r\n])"?[;,\t]*(\r\n?|\n)', re.IGNORECASE)
_FENCE = re.compile(r"```\w*")
_END = "\0"  # which no text that gets this far contains


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Unreadable(f"That is over the limit of {MOST_BYTES // MEGABYTE} MB.")


def grids_in(data: bytes) -> list[Grid]:
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return worksheets(data)
    for start, what in _MISTAKES.items():
        if re.match(start, data):
            raise Unreadable(f"That file is {what}. {SAVE_AS}")
    text, remark = _decoded(data)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not text.strip():
        raise Unreadable("That file is empty.")
    if _END in text:
        raise Unreadable(f"That file has NUL bytes in it, so it isn't plain text. {SAVE_AS}")
    separators = SEPARATORS
    if line := _SEP_LINE.match(text):  # Excel hides this line, so it has no row number.
        text, separators = text[line.end() :], line[1].replace('"', ",") + SEPARATORS
    return [Grid(partial(_rows, text, separator), remark=remark) for separator in separators]


def _decoded(data: bytes) -> tuple[str, str]:
    """The text, and a remark if its encoding was a guess."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "")
    if not encoding and data[:200].count(0) > len(data[:200]) / 4:
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        if encoding:
            return data.decode(encoding), ""
        try:
            return data.decode(), ""
        except UnicodeDecodeError:
            lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
            if len(lines) > LAST_ROW:
                raise Unreadable(TOO_MANY_ROWS) from None
            remark = f"The file was read as Windows-1252. Do any names look wrong? {_AS_UTF8}"
            return "".join(map(_decoded_line, lines)), remark
    except UnicodeDecodeError:
        raise Unreadable(f"That file is damaged, or in an unknown encoding. {_AS_UTF8}") from None


def _decoded_line(line: bytes) -> str:
    """Line by line, since a file that two programs have edited can mix the two."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252")


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = chain(io.StringIO(text.rstrip("\r\n") + "\n", newline=""), [_END])
    number = 0
    try:
        for record in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            if record == [_END]:
                return
            if record and record[-1].endswith(_END):
                raise Unreadable(f"Row {number} opens a quotation mark that is never closed.")
            if number > LAST_ROW:
                raise Unreadable(TOO_MANY_ROWS)
            if len(record) > WIDEST_SPREADSHEET:
                raise too_wide(number)
            cells: dict[int, Cell] = {i: cell for i, cell in enumerate(record) if _is_filled(cell)}
            if cells:
                yield Row(number, cells)
    except csv.Error:
        raise Unreadable(
            f"Row {number + 1} has a cell that is too long, or an unclosed quotation mark."
        ) from None


def _is_filled(cell: str) -> bool:
    """Text copied from a chat may bring its code fence along."""
    return not is_blank(cell) and not _FENCE.fullmatch(cell)
