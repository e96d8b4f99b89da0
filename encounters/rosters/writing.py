"""Writing a roster as CSV that reads back exactly."""

import csv
import io
from collections import Counter
from contextlib import suppress
from typing import Any

from msgspec import json

from encounters.people import User
from rulesets import registry
from rulesets.engine.contract import Illegal
from rulesets.engine.contract.shapes import Shape, plain

from .cells import read_cell
from .lines import name_key
from .numerals import write_number
from .shelves import NAME, NAMESAKE, Roster
from .text import defused


def export_csv(roster: Roster, owner: User) -> bytes:
    shelf = roster.shelves[0]
    everyone = list(shelf.owned_by(owner))
    totals = Counter(name_key(kept.name) for kept in everyone)
    numbers: Counter[str] = Counter()
    columns = [NAME, *shelf.columns.values()]
    if len(totals) < len(everyone):
        columns.append(NAMESAKE)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(shape.key for shape in columns)
    for kept in everyone:
        key = name_key(kept.name)
        numbers[key] += 1
        own = {NAME.key: kept.name, NAMESAKE.key: numbers[key] if totals[key] > 1 else None}
        values = shelf.values_of(kept) | own
        for annex in shelf.annexes:
            values |= annex.values_of(kept)
        writer.writerow(write_cell(values.get(shape.key), shape) for shape in columns)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes an older encoding.


def sample_csv(roster: Roster) -> str:
    """The headings, over any starters of this kind, or a rulebook's foes."""
    shelf, text = roster.shelves[0], io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(shape.key for shape in (NAME, *shelf.fields))
    system = registry.find(shelf.ruleset)
    ready_made = system.starters if shelf.tag else {**system.starters, **system.npcs}
    for name, starter in ready_made.items():
        if isinstance(starter, shelf.sheet_type):
            sheet = plain(starter)
            writer.writerow([name, *(write_cell(sheet[s.key], s) for s in shelf.fields)])
    return text.getvalue()


def write_cell(value: Any, shape: Shape) -> str:
    if value in (None, [], {}, "") and value == shape.default:
        return ""
    words = _words(value, shape)
    if shape.kind in ("int", "float"):
        return words  # A minus sign makes no formula of a number.
    if shape.parts or shape.kind == "any":
        with suppress(Illegal):
            if _completed(read_cell(words, shape), shape) == value:
                return defused(words)
        words = json.encode(value).decode()
    return defused(words)


def _words(value: Any, shape: Shape) -> str:
    if value in (None, [], {}):
        return "none"
    match shape.kind:
        case "bool":
            return "yes" if value else "no"
        case "int" | "float":
            return write_number(value)
        case "list":
            [item] = shape.parts
            return ("; " if item.parts else ", ").join(_words(each, item) for each in value)
        case "tuple":
            return "/".join(map(_words, value, shape.parts))
        case "dict":
            keys, values = shape.parts
            return ", ".join(f"{_words(k, keys)}: {_words(v, values)}" for k, v in value.items())
        case "struct":
            return _struct_words(value, shape)
    return str(value)


def _struct_words(value: dict[str, Any], shape: Shape) -> str:
    details = []
    for part in shape.parts:
        item = value[part.key]
        if part.key == "name" or (not item and item == part.default):
            continue
        words = _words(item, part)
        if part.kind == "choice":
            details.append(words)
        else:
            details.append(part.key if item is True else f"{part.key}: {words}")
    if "name" not in value:
        return "; ".join(details)
    return f"{value['name']} ({', '.join(details)})" if details else str(value["name"])


def _completed(value: Any, shape: Shape) -> Any:
    """With the defaults that the words left unsaid."""
    if shape.kind == "list" and isinstance(value, list):
        return [_completed(item, shape.parts[0]) for item in value]
    if shape.kind == "struct" and isinstance(value, dict):
        return {p.key: _completed(value.get(p.key, p.default), p) for p in shape.parts}
    return value
