"""What changed between two versions of a rulebook, in the sentences of its rules page."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from rulesets.engine.contract.shapes import sentence_case
from rulesets.engine.text import listed

from . import system_for
from .carrying import renames, setting_in_words
from .files.writing import digest, save
from .format import Field, Rulebook, label_of
from .rules import Grid, Rule, Section, rules_of
from .sheets import default_of, values_of

_FIELDS = {"sheet": "Sheet field", "foe_sheet": "Foe's field", "options": "Option"}
_ENTRIES = {"tracks": "Track", "moves": "Move", "conditions": "Condition"}
_NAMED = _FIELDS | _ENTRIES | {"tables": "Table", "routines": "Routine"}
_SECTIONS = {"tracks": "What you keep track of", "moves": "Moves", "conditions": "Conditions"}
_PROSE = {
    "blurb": "The line that describes it",
    "intro": "The introduction",
    "notes": "The text below the rules",
    "credit": "The credit",
}
_MOST_CELLS = 6  # of one table, that are each told


def changes(old: Rulebook, new: Rulebook) -> list[str]:
    """Both have passed their check. The list is empty only if they are the same version."""
    if digest(old) == digest(new):
        return []
    return list(_Comparison(old, new)) or [
        "Only details have changed, such as the order of things or the log's wording."
    ]


class _Version:
    def __init__(self, book: Rulebook) -> None:
        self.book, self.system = book, system_for(save(book))
        self.sections = {section.title: section for section in rules_of(self.system)}

    def section(self, title: str) -> Section:
        return self.sections.get(title, Section(title))

    def told(self, part: str, name: str) -> list[str]:
        """What the rules page says of one thing that has a name."""
        entries = getattr(self.book, part)
        if part in _FIELDS:
            return _field(entries[name])
        if part not in _ENTRIES:
            return []
        rule = self.section(_SECTIONS[part]).rules[list(entries).index(name)]
        if part == "tracks" and not rule.rules:
            return [sentence_case(rule.text.removeprefix(f"{label_of(name, entries[name])}: "))]
        return list(_sentences(rule.rules))

    def grid(self, name: str) -> Grid:
        return self.section("Tables").grids[list(self.book.tables).index(name)]


class _Comparison:
    def __init__(self, old: Rulebook, new: Rulebook) -> None:
        self.old, self.new = _Version(old), _Version(new)
        self.names = {part: renames(getattr(old, part), getattr(new, part)) for part in _NAMED}
        # So that a rename is told once, and not again in each sentence that uses the name.
        self.relabelled = {
            label_of(was, getattr(old, part)[was]): label_of(now, getattr(new, part)[now])
            for part in _NAMED
            for was, now in self._pairs(part)
        }

    def __iter__(self) -> Iterator[str]:
        old, new = self.old.book, self.new.book
        if old.name != new.name:
            yield f"It is called “{new.name}” instead of “{old.name}”."
        for part in _NAMED:
            yield from self._named(part)
        for title in dict.fromkeys([*self.new.sections, *self.old.sections]):
            if title not in _SECTIONS.values():
                was, now = (_sentences(v.section(title).rules) for v in (self.old, self.new))
                yield from self._edits(title, list(was), list(now))
        yield from self._ready_made("Starter", "starters", "sheet")
        yield from self._ready_made("Foe", "npcs", "foe_sheet")
        if old.minutes != new.minutes:
            yield f"A fight takes about {new.minutes} minutes instead of {old.minutes}."
        for key, what in _PROSE.items():
            if getattr(old, key) != getattr(new, key):
                yield f"{what} has changed."

    def _pairs(self, part: str) -> list[tuple[str, str]]:
        """The old and new names of all that is in both."""
        pairs = ((was, self.names[part].get(was, was)) for was in getattr(self.old.book, part))
        return [(was, now) for was, now in pairs if now in getattr(self.new.book, part)]

    def _named(self, part: str) -> Iterator[str]:
        old, new = getattr(self.old.book, part), getattr(self.new.book, part)
        noun, kept = _NAMED[part], dict(self._pairs(part))
        for name in (name for name in new if name not in kept.values()):
            told = " ".join(self.new.told(part, name))
            yield f"New {noun.lower()}: {label_of(name, new[name])}. {told}".rstrip()
        for name in (name for name in old if name not in kept):
            yield f"{noun} {label_of(name, old[name])} is gone."
        for was, now in kept.items():
            label, subject = label_of(was, old[was]), f"{noun} {label_of(now, new[now])}"
            if subject != f"{noun} {label}":
                yield f"{noun} {label} is now called {label_of(now, new[now])}."
            edits = list(self._edits(subject, self.old.told(part, was), self.new.told(part, now)))
            yield from edits
            if part == "tables":
                yield from _cells(subject, self._renamed(self.old.grid(was)), self.new.grid(now))
            if not edits and old[was].help != new[now].help:
                yield f"{subject}: its explanation has changed."

    def _edits(self, subject: str, was: Sequence[str], now: Sequence[str]) -> Iterator[str]:
        alike = [self._with_new_names(sentence).casefold() for sentence in was]
        matcher = SequenceMatcher(None, alike, [sentence.casefold() for sentence in now])
        for tag, start, end, new_start, new_end in matcher.get_opcodes():
            before, after = " ".join(was[start:end]), " ".join(now[new_start:new_end])
            if tag == "replace":
                yield f"{subject}: “{after}” instead of “{before}”"
            elif tag == "insert":
                yield f"{subject}: added “{after}”"
            elif tag == "delete":
                yield f"{subject}: removed “{before}”"

    def _with_new_names(self, sentence: str) -> str:
        for was, now in self.relabelled.items():
            if was != now:
                parts = re.split(rf"(?<!\w){re.escape(was)}(?!\w)", sentence, flags=re.IGNORECASE)
                sentence = now.join(parts)
        return sentence

    def _renamed(self, grid: Grid) -> Grid:
        """With the headings that its moves have now."""
        moves = {label_of(was): label_of(now) for was, now in self._pairs("moves")}
        columns = tuple(moves.get(column, column) for column in grid.columns)
        rows = tuple((moves.get(row, row), *cells) for row, *cells in grid.rows)
        return Grid(grid.title, grid.help, columns, rows)

    def _ready_made(self, noun: str, kind: str, part: str) -> Iterator[str]:
        old, new = getattr(self.old.system, kind), getattr(self.new.system, kind)
        yield from (f"New {noun.lower()}: {name}." for name in new if name not in old)
        yield from (f"{noun} {name} is gone." for name in old if name not in new)
        fields = getattr(self.new.book, part)
        for name in (name for name in new if name in old):
            before, after = values_of(old[name]), values_of(new[name])
            told = [
                f"{label_of(now, fields[now])} {_instead(after[now], before[was])}"
                for was, now in self._pairs(part)
                if before[was] != after[now]
            ]
            yield from [f"{noun} {name}: {', '.join(told)}."] if told else []


def _field(field: Field) -> list[str]:
    start = f"It starts as {setting_in_words(default_of(field))}."
    if field.choices:
        return [f"It is {listed([*map(label_of, field.choices)], 'or')}.", start]
    if isinstance(field.default, bool):
        return ["It is yes or no.", start]
    return [f"It is from {field.least} to {field.most}.", start]


def _cells(subject: str, old: Grid, new: Grid) -> Iterator[str]:
    was, now = _by_heading(old), _by_heading(new)
    told = [
        f"{at} gives {now[at]} instead of {was[at]}"
        for at in now
        if was.get(at, now[at]) != now[at]
    ]
    told += _lines(old, new, "is new") + _lines(new, old, "is gone")
    if more := told[_MOST_CELLS:]:
        told[_MOST_CELLS:] = [f"and {len(more)} more"]
    if told:
        yield f"{subject}: {'; '.join(told)}."


def _lines(lacking: Grid, having: Grid, verb: str) -> list[str]:
    """The rows and columns that only one has. A row of a single cell is told with it."""
    rows = {row for row, *_ in lacking.rows}
    told = [
        f"the row {row} {verb}" + ("" if having.columns else f" ({cells[0]})")
        for row, *cells in having.rows
        if row not in rows
    ]
    return told + [f"the column {c} {verb}" for c in having.columns if c not in lacking.columns]


def _by_heading(grid: Grid) -> Mapping[str, Any]:
    return {
        f"{row} against {column}" if column else row: cell
        for row, *cells in grid.rows
        for column, cell in zip_longest(grid.columns, cells)
    }


def _sentences(rules: Iterable[Rule]) -> Iterator[str]:
    for rule in rules:
        yield rule.text
        yield from _sentences(rule.rules)


def _instead(now: Any, was: Any) -> str:
    return f"{setting_in_words(now)} instead of {setting_in_words(was)}"
