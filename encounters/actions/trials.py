"""Sparring: a duel against a bot, which begins at once and goes on no character's record."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from encounters.models import Character, Encounter, Holder, Seat
from encounters.people import Person
from encounters.refusals import NotAllowed, Refused
from encounters.table import steps
from encounters.table.locking import LockedTable
from encounters.table.melees import seats_under
from encounters.table.seating import add_seat, held_by, open_table
from encounters.table.viewers import Viewer
from encounters.throttle import payer, throttle
from rulesets.engine.runner import AnySystem
from rulesets.engine.text import listed
from rulesets.lab.bots import LEVELS

from .acting import acting

TRIALS_AN_HOUR = 60  # for an account, or for all the guests at one address
KEPT_FOR = timedelta(days=7)  # after the last move at a guest's table
CLEARED_AT_ONCE = 200
ALLY = "easy"  # so that the party needs its player


def can_spar(system: AnySystem) -> bool:
    return system.starts_by_challenge and 2 in seats_under(system)


def count_trial(person: Person, address: str) -> None:
    who = payer(person, address)
    throttle(f"trial:{who}", limit=TRIALS_AN_HOUR, per=timedelta(hours=1), what="duels with a bot")


@transaction.atomic
def spar(
    person: Person, own: Character, rival: Character, *, bot: str, nonce: str = ""
) -> Encounter:
    """The seats get copies of the sheets and no tie to the characters, so nothing can harm them."""
    if any(fighter.pk and fighter.owner != person.user for fighter in (own, rival)):
        raise NotAllowed("That character isn't yours.")
    if own.ruleset != rival.ruleset or not can_spar(own.system):
        raise Refused("Sparring takes two characters made for the same duel.")
    encounter = Encounter(ruleset=own.ruleset, title="Sparring", is_trial=person.user is None)
    encounter.bot_level = bot if bot in LEVELS else ""
    open_table(encounter)
    with acting(Viewer(encounter, person)) as table:
        holders = held_by(person), {"holder": Holder.BOT, "bot": bot}
        one, other = (
            add_seat(table, who.name, who.sheet, colour=who.colour, is_ready=True, **holder)
            for who, holder in zip((own, rival), holders, strict=True)
        )
        table.encounter.title = f"{one.name} vs {other.name}"
        _begin(table, bot, nonce)
    return table.encounter


@transaction.atomic
def spar_again(viewer: Viewer, seat_id: int, level: str, *, nonce: str = "") -> Encounter:
    """The same rules and sheets at a new table, with the rivals at this level."""
    with acting(viewer) as table:
        old, own = table.encounter, table.own_seat(seat_id)
        if not (old.bot_level and old.is_finished):
            raise Refused("Only sparring that has finished leads to another level.")
        if not is_alone_with_bots(own, table.seats):
            raise Refused("Somebody else has played here, so start afresh from the rules' page.")
        if level not in LEVELS:
            raise Refused(f"The bots' levels are {listed(LEVELS)}.")
    again = Encounter(bot_level=level, is_trial=viewer.person.user is None)
    for name in "title", "ruleset", "rulebook", "options", "most_seats":
        setattr(again, name, getattr(old, name))
    if not old.system.is_refereed:
        again.gm = viewer.person.user
    open_table(again)
    with acting(Viewer(again, viewer.person)) as new:
        for seat in table.seats:
            bot = {"holder": Holder.BOT, "bot": bot_for(old.system, seat.sheet, level)}
            holder = held_by(viewer.person) if seat == own else bot
            add_seat(new, seat.name, seat.sheet, colour=seat.colour, is_ready=True, **holder)
        _begin(new, level, nonce)
    return new.encounter


def is_alone_with_bots(own: Seat, seats: Iterable[Seat]) -> bool:
    return all(seat == own or seat.bot for seat in seats)


def bot_for(system: AnySystem, sheet: Mapping[str, Any], level: str) -> str:
    """The level is the rivals'. In a party, one's allies play the same at every level."""
    is_ally = not system.is_refereed and not system.is_npc(system.read_sheet(sheet))
    return ALLY if is_ally else level


def _begin(table: LockedTable, bot: str, nonce: str) -> None:
    table.notice(f"This is sparring with the {bot} bot. Nothing here goes on a record.")
    if table.encounter.is_trial:
        table.notice(f"A guest's table is cleared away {KEPT_FOR.days} days after its last move.")
    steps.begin(table, nonce=nonce)


def clear_away() -> None:
    """A background job: delete the guests' tables that nobody has claimed."""
    stale = Encounter.objects.filter(is_trial=True, updated_at__lt=timezone.now() - KEPT_FOR)
    for pk in stale.values_list("pk", flat=True)[:CLEARED_AT_ONCE]:
        with transaction.atomic():
            # Looked up again under the lock, in case a claim or a move has just come in.
            if encounter := stale.select_for_update().filter(pk=pk).first():
                encounter.delete()
