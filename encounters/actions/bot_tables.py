"""Trying a rulebook among bots, whatever its number of seats. Like sparring, it has no stakes."""

from django.db import transaction

from encounters.models import Encounter, Holder
from encounters.people import Person
from encounters.table import steps
from encounters.table.seating import add_seat, held_by, open_table
from encounters.table.viewers import Viewer
from rulesets.engine.contract.shapes import plain
from rulesets.lab import line_ups
from rulesets.rulebooks import RulebookSystem

from .acting import acting
from .trials import bot_for


@transaction.atomic
def against_bots(
    person: Person, system: RulebookSystem, *, level: str = "medium", foe: str = "", nonce: str = ""
) -> Encounter:
    """They play its first starter. The caller has checked that they may see the rules."""
    sheets = line_ups.line_up(system, foe)
    encounter = Encounter(
        ruleset=system.key,
        rulebook=system.rulebook,
        title=f"Trying {system.name}",
        bot_level=level,
        is_trial=person.user is None,
    )
    if system.book.is_party:
        encounter.gm = person.user  # Only a GM can take a party's table past a fault.
    else:
        encounter.most_seats = len(sheets)
    open_table(encounter)
    with acting(Viewer(encounter, person)) as table:
        for name, sheet in sheets.items():
            bot = {"holder": Holder.BOT, "bot": bot_for(system, plain(sheet), level)}
            holder = bot if table.seats else held_by(person)
            add_seat(table, name, plain(sheet), is_ready=True, **holder)
        table.notice("This is sparring with bots. Nothing here goes on a record.")
        steps.begin(table, nonce=nonce)
    return table.encounter
