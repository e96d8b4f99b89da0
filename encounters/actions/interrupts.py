"""Preparing an interrupt once the fight has begun. Like any other, it is secret until it fires."""

from msgspec import structs

from encounters.models import PreparedInterrupt
from encounters.models.hunts import MOST_INTERRUPTS
from encounters.names import free_name
from encounters.refusals import Refused
from encounters.table.locking import LockedTable
from encounters.table.seating import taken_names
from encounters.table.viewers import Viewer
from rulesets.engine import runner

from .acting import acting
from .gm import require_party_gm


def prepare(viewer: Viewer, row: PreparedInterrupt) -> None:
    """Save this new row, and arm it. A blank subject is the first monster still standing."""
    with acting(viewer) as table:
        require_party_gm(table.viewer)
        table.require_running()
        encounter, system = table.encounter, table.encounter.system
        if (number := encounter.interrupts.count() + 1) > MOST_INTERRUPTS:
            raise Refused(f"A {system.nouns.fight} can have {MOST_INTERRUPTS} prepared interrupts.")
        if row.round and row.round <= encounter.round:
            raise Refused(f"{system.round_name} {row.round} has begun already. Choose a later one.")
        if row.sheet:
            system.check_sheet(system.read_options(encounter.options), system.read_sheet(row.sheet))
            row.name = free_name(row.name or row.species, taken_names(table))
        interrupt = row.armed(number, _subject(table, row))
        row.hunt = encounter
        row.save()
        armed = structs.replace(interrupt, prepared_at=encounter.prompt)
        encounter.fight = runner.prepare(encounter.fight, [armed])
        table.rewrite()


def _subject(table: LockedTable, row: PreparedInterrupt) -> str:
    down = [card.seat for card in table.encounter.cards if card.down]
    party = [seat.name for seat in table.seats if not seat.is_foe]
    foes = [name for name in dict.fromkeys(taken_names(table)) if name not in party + down]
    foes += [row.name] if row.sheet and row.round else []
    if not row.subject:
        return foes[0]
    spellings = {name.casefold(): name for name in foes}
    if row.subject.casefold() not in spellings:
        noun = table.encounter.system.nouns.foe
        raise Refused(
            f"No {noun} called {row.subject} is standing. Name one of: {', '.join(foes)}."
        )
    row.subject = spellings[row.subject.casefold()]
    return row.subject
