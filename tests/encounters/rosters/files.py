"""Making roster files, and reading them without a database."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from encounters.rosters.reading import read_roster
from encounters.rosters.shelves import rosters


def reading_of(contents, key="stamina", worksheet=""):
    data = contents.encode() if isinstance(contents, str) else contents
    return read_roster(data, rosters()[key], worksheet)


def checked(contents, key="stamina", worksheet=""):
    reading = reading_of(contents, key, worksheet)
    for line in reading.lines:
        reading.whole_sheet(line, {})
    return reading


def sheets(contents, key="stamina", worksheet=""):
    reading = checked(contents, key, worksheet)
    assert reading.problems == []
    return {line.name: line.sheet for line in reading.lines}


def problems(contents, key="stamina"):
    return sorted(map(str, checked(contents, key).problems))


def xlsx(change=None, **worksheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def zipped(parts):
    saved = io.BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return saved.getvalue()


def rewritten(workbook, old, new):
    """The workbook with its XML changed, as only a real spreadsheet would write it."""
    with ZipFile(io.BytesIO(workbook)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in parts.values())
    return zipped({name: data.replace(old, new) for name, data in parts.items()})
