"""A GM switches a running fight to changed numbers."""

from collections.abc import Mapping
from typing import Any

from encounters.refusals import Refused, Stale
from encounters.table import steps
from encounters.table.locking import LockedTable
from encounters.table.played_under import SWITCH
from encounters.table.viewers import Viewer
from rulesets.engine.contract import Illegal
from rulesets.engine.contract.shapes import shape_of
from rulesets.engine.named import missing, names_of, names_used
from rulesets.engine.runner import AnySystem

from .acting import acting


def can_switch(system: AnySystem) -> bool:
    return SWITCH in system.command_types()


def switch(viewer: Viewer, options: Mapping[str, Any], reason: str = "", nonce: str = "") -> None:
    """`options` are all that differ from the book, and were edited from those of `viewer`."""
    with acting(viewer) as table:
        table.require_gm()
        table.require_running()
        if table.encounter.options != viewer.encounter.options:
            raise Stale("The rules have just been changed, so this wasn't done. Check the log.")
        _check_what_is_to_come(table, table.encounter.system.read_options(options))
        data = {"command": SWITCH, "options": dict(options)}
        steps.command(table, data, reason=reason, nonce=nonce)


def _check_what_is_to_come(table: LockedTable, options: Any) -> None:
    """The command checks those in the fight. It knows nothing of latecomers and interrupts."""
    system = table.encounter.system
    for seat in table.seats:
        if not seat.in_fight:
            try:
                system.check_sheet(options, system.read_sheet(seat.sheet))
            except Illegal as error:
                raise Refused(f"{seat} is waiting to be let in. {error}") from None
    for interrupt in table.encounter.fight.armed:
        for data in interrupt.commands:
            used = names_used(data, shape_of(system.command_types()[data["command"]]))
            if lost := missing(used, names_of(options)):
                raise Refused(f"An interrupt that you prepared needs “{lost[0]}”.")
