"""From the link of a GM's table to its first prompt."""

from typing import Any

from encounters.messaging.news import tell
from encounters.models import MOST_SEATS, Character, Holder, Seat, Taker
from encounters.models.fields import new_key
from encounters.models.notifications import Kind
from encounters.names import free_name
from encounters.people import Person
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table import steps
from encounters.table.locking import LockedTable
from encounters.table.seating import (
    add_seat,
    held_by,
    remove_seat,
    require_welcome,
)
from encounters.table.viewers import Viewer

from . import characters, waiting
from .acting import acting
from .handovers import reclaim
from .hunts import check_hp, check_lineup, monster_names, title_for, untitled
from .lapses import call_off_lobby, show_out


def join(
    viewer: Viewer, key: str, name: str, sheet: dict[str, Any], character: Character | None = None
) -> Taker | None:
    """Take a seat by the link with this key, or ask for one.

    Once the hunt runs, it waits to be let in.
    """
    with acting(viewer) as table:
        person, fields = table.viewer.person, dict[str, Any]()
        if key != table.encounter.invite_key:
            raise Stale("The GM has replaced this link. Ask for the new one.")
        waiting.require_account(table)
        if any(seat.belongs_to(person) for seat in table.seats):
            return None  # A second click, or a second tab.
        require_welcome(table.encounter, person.user)
        if character:
            _check_hunter(table, character)
            for seat in table.seats:
                if seat.is_run_for(person) and seat.character_id == character.pk:
                    if not seat.in_fight:
                        table.change(seat, sheet=sheet)
                    reclaim(table, seat)
                    return None
            if character.pk is None:
                characters.save(character)
            fields = {"character": character, "colour": character.colour}
        seat = seat_hunter(table, name, sheet, **fields, **held_by(person))
        if waiting.must_ask(table):
            return waiting.hold(table, seat)
        welcome(table, seat, person)
    return None


def welcome(table: LockedTable, seat: Seat, person: Person) -> None:
    """They have just sat down. The caller has checked who is asking."""
    encounter = table.encounter
    encounter.turned_away = [key for key in encounter.turned_away if key not in person.keys]
    text = f"{seat} {'joins the party' if encounter.is_open else 'asks to join'}."
    table.notice(text)
    if encounter.is_running:
        gms = [encounter.gm_id, *table.viewer.snapshot.co_gm_ids]
        tell(table, gms, Kind.CHANGED, text)


def add_hunter(
    viewer: Viewer, name: str, sheet: dict[str, Any], *, is_bot: bool, bot: str = "expert"
) -> None:
    """A hunter whom the GM plays, or who plays itself."""
    with acting(viewer) as table:
        table.require_gm()
        holder = {"holder": Holder.BOT, "bot": bot} if is_bot else {"holder": Holder.GM}
        seat = seat_hunter(table, name, sheet, **holder)
        table.notice(f"{seat} joins the party, played by {seat.played_by}.")


def remove(viewer: Viewer, seat_id: int) -> None:
    """Give up a seat that isn't in the fight, or as the GM take it away."""
    with acting(viewer) as table:
        seat = table.seat(seat_id)
        is_own = seat.belongs_to(table.viewer.person) or seat in table.viewer.seats_run_for_them
        if not is_own:
            table.require_gm()
        _require_hunt(table)
        if seat.in_fight:
            raise Stale(f"{seat} is in the fight now.")
        if is_own:
            table.notice(f"{seat} leaves.")
            remove_seat(table, seat)
        else:
            show_out(table, seat, f"The GM removes {seat}.")


def revoke_link(viewer: Viewer) -> None:
    with acting(viewer) as table:
        _require_gm_of_hunt(table)
        table.encounter.invite_key = new_key()
        table.rewrite()


def set_monster_hp(viewer: Viewer, name: str, hp: int | None) -> None:
    """Fix its HP for this hunt or, with None, let it follow the party's size again."""
    with acting(viewer) as table:
        _require_gm_of_hunt(table)
        table.require_open()
        if not table.encounter.quarries.filter(name=name).update(hp=hp):
            fight, _, foe = table.encounter.system.nouns
            raise Stale(f"That {foe} isn't in this {fight}.")
        check_hp(table.encounter.quarries.get(name=name))


def start(viewer: Viewer, *, nonce: str = "") -> None:
    with acting(viewer) as table:
        _require_gm_of_hunt(table)
        table.require_open()
        quarries, hunters = list(table.encounter.quarries.all()), len(table.seats)
        if not (quarries and hunters):
            fight, player, foe = table.encounter.system.nouns
            raise Refused(f"A {fight} needs at least one {player} and one {foe}.")
        check_lineup(table)  # A monster may have been changed in the bestiary since.
        if table.encounter.title == untitled(table.encounter.system):
            table.encounter.title = title_for(quarries[0])
        for quarry in quarries:
            sheet = quarry.sheet_against(hunters)
            add_seat(table, quarry.name, sheet, holder=Holder.GM, is_ready=True)
        prepared = enumerate(table.encounter.interrupts.all(), 1)
        interrupts = [interrupt.armed(number, quarries[0].name) for number, interrupt in prepared]
        steps.begin(table, nonce=nonce, interrupts=interrupts)


def call_off(viewer: Viewer) -> None:
    with acting(viewer) as table:
        _require_gm_of_hunt(table)
        table.require_open()
        call_off_lobby(table)


def _require_hunt(table: LockedTable) -> None:
    if table.encounter.system.starts_by_challenge:
        raise Refused("A duel has no lobby.")


def _require_gm_of_hunt(table: LockedTable) -> None:
    table.require_gm()
    _require_hunt(table)


def _check_hunter(table: LockedTable, character: Character) -> None:
    if character.owner != table.viewer.person.user:
        raise NotAllowed("That character isn't yours.")
    is_able = not (character.needs_gm or character.is_retired or character.is_dead)
    if character.ruleset != table.encounter.ruleset or not is_able:
        raise Refused(f"{character} can't join a {table.encounter.system.nouns.fight}.")


def seat_hunter(table: LockedTable, name: str, sheet: dict[str, Any], **fields: Any) -> Seat:
    """The caller has checked who is asking."""
    encounter, system = table.encounter, table.encounter.system
    _require_hunt(table)
    if not (encounter.is_open or encounter.is_running):
        raise Stale(f"This {system.nouns.fight} is over.")
    if encounter.is_open and len(table.seats) + encounter.quarries.count() >= MOST_SEATS:
        foes = f"{system.nouns.foe}s"
        raise Refused(f"This table is full: it holds {MOST_SEATS} seats, {foes} included.")
    most = getattr(system, "most_players", MOST_SEATS)  # A rulebook can have a limit of its own.
    if encounter.is_open and len(table.seats) >= most:
        raise Refused(f"The party is full: it holds up to {most}.")
    # The rules know a seat by its name, so a monster still to come must find its own free.
    name = free_name(name, [*monster_names(encounter), *(seat.name for seat in table.seats)])
    return add_seat(table, name, sheet, is_ready=True, **fields)
