"""From a challenge to its first prompt. A duel begins when both seats are ready.

A challenge of more seats waits for its host: see `melees`.
"""

from datetime import timedelta

from django.db import transaction
from django.dispatch import Signal

from encounters.messaging.news import tell
from encounters.models import Character, Encounter, Holder, Seat, Status, Taker
from encounters.models.fields import is_stored
from encounters.models.notifications import Kind
from encounters.people import Person
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table import melees, steps
from encounters.table.locking import LockedTable
from encounters.table.seating import (
    accounts_behind,
    add_seat,
    check_group,
    held_by,
    open_table,
    require_welcome,
)
from encounters.table.terms import Matchup, changed_since
from encounters.table.viewers import Viewer
from encounters.throttle import throttle

from . import listing, standing, waiting
from .acting import acting
from .characters import seat_character, sheet_at

CHALLENGES_AN_HOUR = 120

# A seated player has said that they are ready, which may have begun the fight. Receivers get the
# `LockedTable` as `table`.
readied = Signal()

REMATCH_KEEPS = (
    "title",
    "ruleset",
    "options",
    "house_rules",
    "stakes",
    "arena",
    "time_limit",
    "waits_for_scenes",
    "typed_rolls",
    "most_seats",
    "is_trial",
    "bot_level",
    "visibility",
    "gm",
    "group",
    "approves_takers",
    "needs_account",
)


@transaction.atomic
def issue(
    person: Person, encounter: Encounter, character: Character, *, accepts_death: bool = False
) -> Encounter:
    """Open the unsaved `encounter`, which holds the terms, with the challenger seated."""
    _count_challenge(person)
    if character.needs_gm:
        if encounter.gm not in (None, person.user):
            raise Refused("Whoever plays an NPC is the duel's referee, so name no other.")
        encounter.gm = person.user
    if encounter.invited and encounter.invited == person.user:
        raise Refused("You can't challenge yourself.")
    if encounter.most_seats not in melees.seats_under(encounter.system):
        raise Refused(f"{encounter.system.name} can't have {encounter.most_seats} seats.")
    if encounter.invited and encounter.is_melee:
        raise Refused("A challenge of more than two seats is sent by its link, not by name.")
    require_welcome(encounter, person.user, encounter.invited, encounter.gm)
    listing.check(encounter)
    if encounter.is_listed:
        listing.require_may_list(encounter, person)
    encounter.title = f"{character.name}'s challenge"
    open_table(encounter)
    with acting(Viewer(encounter, person)) as table:
        _agree(table, _sit(table, character), accepts_death)
    return table.encounter


def accept(
    viewer: Viewer,
    character: Character,
    *,
    accepts_death: bool = False,
    nonce: str = "",
    team: str = "",
) -> Encounter | Taker:
    """Take an empty seat, or ask the host for it. The caller has checked the invitation's key.

    A guest's `character` is an unsaved starter.
    """
    with acting(viewer) as challenge:
        encounter, person = challenge.encounter, challenge.viewer.person
        _require_invited(challenge)
        require_welcome(encounter, person.user)
        waiting.require_account(challenge)
        melees.require_team(encounter, team)
        if waiting.must_ask(challenge):
            standing.require_free(encounter, person)
            seat = _sit(challenge, character, side=team)
            _agree(challenge, seat, accepts_death)
            return waiting.hold(challenge, seat)
        with standing.table_for(challenge, person) as table:
            seat = _sit(table, character, side=team)
            take_up(table, seat, accepts_death=accepts_death, nonce=nonce)
            return table.encounter


def take_up(table: LockedTable, seat: Seat, *, accepts_death: bool, nonce: str) -> None:
    """A taker has sat down, and agrees to the terms. The caller has checked who is asking."""
    _agree(table, seat, accepts_death)
    if table.encounter.is_melee:
        return
    challenger, matchup = table.seats[0], _matchup(table)
    table.encounter.title = f"{challenger.name} vs {seat.name}"
    # The challenger agreed before there was an opponent, so anything new needs their word.
    if matchup.warnings or (matchup.is_lethal and not challenger.accepts_death):
        table.change(challenger, is_ready=False)
    _begin_if_ready(table, nonce)


def confirm(viewer: Viewer, seat_id: int, *, accepts_death: bool = False, nonce: str = "") -> None:
    with acting(viewer) as table:
        seat = table.own_seat(seat_id)
        _require_challenge(table)
        _agree(table, seat, accepts_death)
        _begin_if_ready(table, nonce)
        readied.send(Encounter, table=table)


def decline(viewer: Viewer) -> None:
    """Turn down a challenge sent by name. One sent by link stays open for somebody else."""
    with acting(viewer) as table:
        _require_invited(table)
        user = table.viewer.person.user
        if table.encounter.invited:
            table.encounter.status = Status.CALLED_OFF
            table.notice(table.encounter.invited, " declined the challenge.")
        elif table.encounter.is_listed or table.encounter.is_standing:
            return  # It wasn't sent to them, so their no is no news.
        elif user and not user.mentions.filter(entry__encounter=table.encounter).exists():
            table.notice(user, " declined the challenge. Its link is still open.")
            text = "Somebody declined your challenge. Its link is still open."
            tell(table, accounts_behind(table.seats), Kind.OFFER, text)


def call_off(viewer: Viewer) -> None:
    with acting(viewer) as table:
        if not table.viewer.is_at_table:
            raise NotAllowed("Only those at this table can call it off.")
        _require_challenge(table)
        if table.encounter.in_tournament and table.encounter.group_id:
            raise Refused("This is a tournament's match. Withdraw or settle it on its page.")
        if table.encounter.is_melee and not (table.viewer.is_host or table.viewer.is_gm):
            raise NotAllowed("Only the host can call this off. You can leave it.")
        table.encounter.status = Status.CALLED_OFF
        who = next((seat.name for seat in table.viewer.own_seats), "The referee")
        table.notice(f"{who} called the {table.encounter.noun} off.")


def rematch(viewer: Viewer, seat_id: int, *, nonce: str = "") -> Encounter:
    """Offer the same duel again, with today's sheets, or accept the offer that stands."""
    with acting(viewer) as table:
        old, own = table.encounter, table.own_seat(seat_id)
        if not (old.is_finished and old.system.starts_by_challenge):
            raise Refused("Only a finished duel can have a rematch.")
        if old.rematch is None or old.rematch.status == Status.CALLED_OFF:
            _count_challenge(viewer.person)
            again = Encounter(**{name: getattr(old, name) for name in REMATCH_KEEPS})
            if is_stored(old.ruleset):  # The terms and the sheets are for this version.
                again.rulebook = old.rulebook
            if old.is_arranged:  # What the organiser put at stake was for that match alone.
                again.stakes = ""
            check_group(again, viewer.person, {*accounts_behind(table.seats), old.gm_id})
            open_table(again)
            old.rematch = again
        with acting(Viewer(old.rematch, viewer.person)) as new:
            if old.is_melee:
                _rejoin(old, new, own)
                return new.encounter
            if not new.seats:
                for seat in table.seats:
                    _sit_again(new, seat)
            seat = new.own_seat(new.seats[table.seats.index(own)].pk)
            if new.encounter.is_open and not _needs_a_look(old, new, seat):
                new.change(seat, is_ready=True)
                _begin_if_ready(new, nonce)
    return new.encounter


def _rejoin(old: Encounter, new: LockedTable, was: Seat) -> None:
    """Each comes back in their own time and to their old team, and the link fills the rest."""
    if new.viewer.own_seats:
        return
    if not new.encounter.is_open:
        raise Stale("The rematch has begun without you.")
    _require_invited(new)
    require_welcome(new.encounter, new.viewer.person.user)
    if not new.seats:
        new.encounter.title = f"{was.name}'s challenge"
    _sit_again(new, was)
    own, changed = new.seats[-1], changed_since(old, new.encounter, new.seats).keys()
    new.change(own, is_ready=changed <= {own}, side=was.side, accepts_death=was.accepts_death)
    if own in changed:
        for seat in new.seats[1:-1]:  # The host agrees by starting the fight.
            new.change(seat, is_ready=False)


def _needs_a_look(old: Encounter, new: LockedTable, own: Seat) -> bool:
    """Whether a player must read the rematch's own page, and agree there."""
    return (
        _matchup(new).is_lethal
        or new.encounter.group_id != old.group_id
        or any(seat != own for seat in changed_since(old, new.encounter, new.seats))
        # Edited since the offer.
        or bool(own.character and own.character.carried_to(old.system).data != own.sheet)
    )


def _count_challenge(person: Person) -> None:
    key = f"challenge:{person.keys[0]}"
    throttle(key, limit=CHALLENGES_AN_HOUR, per=timedelta(hours=1), what="challenges")


def _require_challenge(table: LockedTable) -> None:
    table.require_open()
    if not table.encounter.system.starts_by_challenge:
        raise Refused("This table's GM starts it.")


def _require_invited(table: LockedTable) -> None:
    _require_challenge(table)
    if table.encounter.invited not in (None, table.viewer.person.user):
        raise NotAllowed("This challenge is for somebody else.")
    if table.viewer.own_seats:
        raise Refused(f"You already have a seat in this {table.encounter.noun}.")
    if table.viewer.was_turned_away:
        raise NotAllowed("You have been removed from this challenge.")
    require_empty_seat(table)


def require_empty_seat(table: LockedTable) -> None:
    if len(table.seats) >= table.encounter.most_seats:
        is_melee = table.encounter.is_melee
        raise Stale(
            "Every seat is taken." if is_melee else "Somebody else has accepted this challenge."
        )


def _sit(table: LockedTable, character: Character, *, side: str = "") -> Seat:
    person = table.viewer.person
    if character.owner_id != person.user_id:
        raise NotAllowed("That character isn't yours.")
    if character.needs_gm and not table.viewer.is_gm:
        raise Refused(f"{character.name} is an NPC, whom only a duel's referee can play.")
    if table.viewer.is_gm and not character.needs_gm:
        raise Refused("A referee can play only an NPC.")
    holder = {"holder": Holder.GM} if character.needs_gm else held_by(person)
    if person.user:
        return seat_character(table, character, side=side, **holder)
    sheet = sheet_at(table, character)
    return add_seat(table, character.name, sheet, colour=character.colour, side=side, **holder)


def _sit_again(table: LockedTable, seat: Seat) -> None:
    if not seat.can_fight_again:
        is_retired = seat.character and seat.character.is_retired
        raise Refused(f"{seat.name} " + ("is retired." if is_retired else "can't fight again."))
    fields = {name: getattr(seat, name) for name in ("holder", "user", "guest_key", "bot")}
    fields["is_ready"] = seat.holder == Holder.BOT
    if seat.character:
        seat_character(table, seat.character, **fields)
    else:
        add_seat(table, seat.name, seat.sheet, colour=seat.colour, **fields)


def _matchup(table: LockedTable) -> Matchup:
    return Matchup.at(table.encounter, table.seats)


def _agree(table: LockedTable, seat: Seat, accepts_death: bool) -> None:
    if _matchup(table).is_lethal and not accepts_death:
        raise Refused(f"{seat.name} could die in this duel. Tick the box if you accept that.")
    table.change(seat, is_ready=True, accepts_death=accepts_death)
    encounter, system = table.encounter, table.encounter.system
    if encounter.is_melee:
        system.check_sheet(system.read_options(encounter.options), system.read_sheet(seat.sheet))
    elif len(table.seats) == 2:
        steps.check_setup(table)


def _begin_if_ready(table: LockedTable, nonce: str) -> None:
    is_pair = len(table.seats) == 2 and not table.encounter.is_melee
    if is_pair and all(seat.is_ready for seat in table.seats):
        steps.begin(table, nonce=nonce)
