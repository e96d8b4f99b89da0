"""What importing a file would do to an account's characters and monsters."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any

from encounters.actions.characters import set_sheet
from encounters.models import Character, Colour
from encounters.people import User
from rulesets.forms.describing import in_words

from .annexes import Amendment, Annex, BadCell
from .lines import Line, Reading, name_key
from .shelves import NAME, NAMESAKE, Kept, Shelf
from .text import quoted


@dataclass(frozen=True)
class Change:
    line: Line
    kept: Kept  # as it will be, and not yet saved
    before: dict[str, Any] | None  # by column; None if it is new
    amendments: tuple[Amendment, ...] = ()
    is_others: bool = False  # If so, it has only amendments.

    @property
    def is_new(self) -> bool:
        return self.before is None

    @property
    def is_update(self) -> bool:
        return not self.is_new and bool(self.differences)

    @property
    def differences(self) -> list[tuple[str, str, str]]:
        """Each label, what it was and what it will be. For a new one, what its row gave."""
        amended = [
            (self.line.shelf.columns[key].label, amendment.before[key], value)
            for amendment in self.amendments
            for key, value in amendment.after.items()
            if value != amendment.before[key]
        ]
        return amended if self.is_others else self._own_differences() + amended

    def _own_differences(self) -> list[tuple[str, str, str]]:
        shelf, before = self.line.shelf, self.before
        after = shelf.values_of(self.kept)
        return [
            (
                shape.label,
                in_words(before[key], shape) if before else "",
                in_words(after[key], shape),
            )
            for key, shape in shelf.own_columns.items()
            if (before.get(key) != after[key] if before else key in self.line.values)
        ]


class Plan:
    """Its `reading` is a copy, which also has the problems that only the account can show."""

    def __init__(self, reading: Reading, owner: User) -> None:
        self.owner = owner
        self.reading = replace(
            reading, problems=list(reading.problems), remarks=list(reading.remarks)
        )
        self.changes: list[Change] = []
        for shelf in dict.fromkeys(line.shelf for line in reading.lines):
            self._fill(shelf)
        self.new = [change for change in self.changes if change.is_new]
        self.updated = [change for change in self.changes if change.is_update]
        self.changes.sort(key=lambda change: change.line.row)
        self.reading.problems.sort(key=lambda problem: problem.row)

    @property
    def unchanged(self) -> int:
        return len(self.changes) - len(self.new) - len(self.updated)

    @property
    def summary(self) -> str:
        return f"{len(self.new):,} new, {len(self.updated):,} updated, {self.unchanged:,} unchanged"

    @property
    def fingerprint(self) -> str:
        """Differs if the import would no longer do what its preview showed."""
        shown = [
            (c.line.shelf.ruleset, c.kept.name, c.kept.pk, c.differences) for c in self.changes
        ]
        return hashlib.sha256(ascii(shown).encode()).hexdigest()

    def _fill(self, shelf: Shelf) -> None:
        namesakes: dict[str, list[Kept]] = defaultdict(list)
        for kept in shelf.owned_by(self.owner):
            namesakes[name_key(kept.name)].append(kept)
        room = shelf.most - shelf.model.objects.filter(owner=self.owner).count()
        added: Counter[str] = Counter()
        lines = [line for line in self.reading.lines if line.shelf is shelf]
        lines = [line for line in lines if not self._goes_to_an_annex(line)]
        # In the order of their numbers, which is the order that new namesakes must be made in.
        for line in sorted(lines, key=lambda line: line.namesake or 1):
            key, number = name_key(line.name), line.namesake or 1
            have = namesakes[key]
            if line.namesake is None and len(have) > 1:
                advice = "Say which in a column headed “namesake”, where 1 is the oldest."
                text = f"You have {len(have)} called {quoted(line.name)}. {advice}"
                self.reading.complain(line.row, NAME.key, text)
            elif number <= len(have):
                self._change(line, have[number - 1], shelf.values_of(have[number - 1]))
            elif number > len(have) + added[key] + 1:
                text = f"There is no {quoted(line.name)} number {number - 1} to come before it."
                self.reading.complain(line.row, NAMESAKE.key, text)
            else:
                added[key], room = added[key] + 1, room - 1
                if room < 0:
                    text = (
                        f"An account can have {shelf.most:,} {shelf.noun}s, and this is one more."
                    )
                    self.reading.complain(line.row, NAME.key, text)
                    return
                self._change(line, shelf.new(self.owner, line.name), None)

    def _change(self, line: Line, kept: Kept, before: dict[str, Any] | None) -> None:
        kept.bring_forward()
        sheet = self.reading.whole_sheet(line, kept.sheet)
        if sheet is None:
            return
        if isinstance(kept, Character):
            set_sheet(kept, sheet)
            if before is None:
                kept.colour = Colour.values[len(self.changes) % len(Colour)]
        else:
            kept.sheet = sheet
        for name, shape in line.shelf.extras.items():
            if shape.key in self.reading.header.keys.values():
                setattr(kept, name, line.values.get(shape.key, shape.default))
        if isinstance(kept, Character):
            kept.is_npc = kept.needs_gm
        self.changes.append(Change(line, kept, before, self._amendments(line, kept)))

    def _amendments(self, line: Line, kept: Kept) -> tuple[Amendment, ...]:
        amendments = []
        for annex in line.shelf.annexes:
            assert isinstance(kept, Character)
            try:
                amendments.append(annex.amend(kept, self._cells(line, annex)))
            except BadCell as error:
                self.reading.complain(line.row, error.key, str(error))
        remarks = self.reading.remarks
        remarks += [a.remark for a in amendments if a.remark and a.remark not in remarks]
        return tuple(amendments)

    def _goes_to_an_annex(self, line: Line) -> bool:
        """Whether the row is about somebody else's character, and has been dealt with."""
        for annex in line.shelf.annexes:
            try:
                amendment = annex.amend_other(line.name, self._cells(line, annex))
            except BadCell as error:
                self.reading.complain(line.row, error.key, str(error))
                return True
            if amendment:
                stand_in = Character(name=line.name)  # never saved
                self.changes.append(Change(line, stand_in, {}, (amendment,), is_others=True))
                return True
        return False

    def _cells(self, line: Line, annex: Annex) -> dict[str, Any]:
        present = self.reading.header.keys.values()
        columns = annex.columns.items()
        return {key: line.values.get(key, each.default) for key, each in columns if key in present}
