"""What follows from a duel's options and sheets, for both sides to see before they agree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from encounters.models import Character, Encounter, Holder, Seat
from encounters.names import free_name
from rulesets.engine.contract import Illegal
from rulesets.engine.differences import differences
from rulesets.engine.runner import AnySystem


@dataclass(frozen=True)
class Matchup:
    is_lethal: bool
    warnings: list[str]

    @classmethod
    def of(cls, encounter: Encounter, sheets: Mapping[str, Mapping[str, Any]]) -> Self:
        """With one sheet, only what holds whoever the opponent turns out to be."""
        system = encounter.system
        options = system.read_options(encounter.options)
        read = {name: system.read_sheet(sheet) for name, sheet in sheets.items()}
        if len(read) == 1:
            [sheet] = read.values()
            return cls(system.is_lethal(options, {"one": sheet, "other": sheet}), [])
        return cls(system.is_lethal(options, read), system.warnings(options, read))

    @classmethod
    def at(cls, encounter: Encounter, seats: Sequence[Seat]) -> Self:
        matchup = cls.of(encounter, {seat.name: seat.sheet for seat in seats})
        if not any(seat.character_id for seat in seats):  # Sparring has no characters to lose.
            return cls(False, matchup.warnings)
        guests = [seat for seat in seats if matchup.is_lethal and seat.holder == Holder.GUEST]
        uneven = [
            f"{guest} is played by a guest, who has no character to lose." for guest in guests
        ]
        return cls(matchup.is_lethal, [*matchup.warnings, *uneven])

    @classmethod
    def against(cls, challenger: Seat, character: Character) -> Self:
        if why := objection(challenger.encounter, character.name, character.sheet):
            return cls(False, [why])
        name = free_name(character.name, [challenger.name])
        return cls.of(
            challenger.encounter, {challenger.name: challenger.sheet, name: character.sheet}
        )


def objection(encounter: Encounter, name: str, sheet: Mapping[str, Any]) -> str:
    """Why this table's rules keep a sheet from sitting down, if they do."""
    system = encounter.system
    options = system.read_options(encounter.options)
    try:
        system.check_sheet(options, system.read_sheet(sheet))
    except Illegal as error:
        return f"{name} can't play by this table's rules. {error}"
    return ""


def changed_since(old: Encounter, new: Encounter, seats: Sequence[Seat]) -> dict[Seat, list[str]]:
    """What is different about each character that has come back for a rematch."""
    changes, before = {}, {was.character_id: was for was in old.seats.exclude(character=None)}
    for seat in seats:
        if (was := before.get(seat.character_id)) is None:
            continue
        lines = _sheet_changes(new.system, was.sheet, seat.sheet)
        lines += [f"Name: {seat.name} instead of {was.name}"] if seat.name != was.name else []
        if lines:
            changes[seat] = lines
    return changes


def _sheet_changes(system: AnySystem, *sheets: Mapping[str, Any]) -> list[str]:
    """Where a field shares its name with a figure, such as HP, the figure says it better."""
    was, now = map(system.read_sheet, sheets)
    changes = {each.label: each.change for each in differences(now, was)}
    before = system.figures(was)
    for label, figure in system.figures(now).items():
        if figure != before.get(label, figure):
            changes[label] = f"{figure} instead of {before[label]}"
    return [f"{label}: {change}" for label, change in changes.items()]
