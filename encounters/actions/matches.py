"""A match that an organiser makes between two others. It begins once both have agreed."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Max, Q
from django.dispatch import Signal

from encounters.messaging.news import tell
from encounters.models import Character, Encounter, Seat
from encounters.models.notifications import Kind
from encounters.people import Person, User
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table import steps
from encounters.table.locking import LockedTable
from encounters.table.melees import seats_under
from encounters.table.seating import accounts_behind, add_seat, held_by, open_table, remove_seat
from encounters.table.terms import objection
from encounters.table.vetting import why_unfit
from encounters.table.viewers import Viewer
from encounters.throttle import throttle
from rulesets.engine.runner import AnySystem

from .acting import acting
from .characters import seat_character, starters
from .groups import as_gm

MATCHES_AN_HOUR = 120

# Receivers get the `seat` of a match, and return why no other fighter may take it, or nothing.
replacing = Signal()


class Frozen(NamedTuple):
    """A character as they were entered for something. The caller knows that they can fight."""

    character: Character
    name: str
    sheet: dict[str, Any]


def suits_a_match(system: AnySystem) -> bool:
    return system.starts_by_challenge and 2 in seats_under(system)


def make(organiser: User, encounter: Encounter, one: User, other: User) -> Encounter:
    """Open the unsaved `encounter`, which holds the group and the terms, between two members."""
    assert encounter.group
    with as_gm(organiser, encounter.group) as group:
        if one == other:
            raise Refused("A match takes two different players.")
        for player in one, other:
            if not group.memberships.filter(user=player).exists():
                raise Stale(f"{player} isn't in this group.")
        hour = timedelta(hours=1)
        throttle(f"match:{organiser.pk}", limit=MATCHES_AN_HOUR, per=hour, what="matches")
        encounter.gm = None if organiser in (one, other) else organiser
        first = _usual_fighter(one, encounter)
        second = _usual_fighter(other, encounter, unlike=first.name)
        return arrange(encounter, first, second, f"A GM of {group} has made this match.")


def arrange(
    encounter: Encounter, one: Character | Frozen, other: Character | Frozen, occasion: str
) -> Encounter:
    """Open the table, and tell both players. The caller has checked who is asking."""
    if not suits_a_match(encounter.system):
        raise Refused(f"{encounter.system.name} isn't played between two sides.")
    encounter.is_arranged = True
    open_table(encounter)
    with acting(Viewer(encounter)) as table:
        for fighter in one, other:
            _sit(table, fighter)
        table.notice(occasion)
        for seat, rival in table.seats, table.seats[::-1]:
            text = f"{occasion} {seat} meets {rival}, once you are both ready."
            tell(table, [seat.user_id], Kind.OFFER, text)
    return table.encounter


def why_irreplaceable(seat: Seat) -> str:
    return next((why for _, why in replacing.send(Seat, seat=seat) if why), "")


def send_instead(viewer: Viewer, seat_id: int, character: Character) -> None:
    """Change one's fighter. Whoever agreed to meet the other one is asked again."""
    with acting(viewer) as table:
        seat = table.own_seat(seat_id)
        table.require_open()
        if not table.encounter.is_arranged or table.encounter.in_tournament:
            raise Refused("The fighters at this table can't be changed.")
        if why := why_irreplaceable(seat):
            raise Refused(why)
        if character.owner != table.viewer.person.user:
            raise NotAllowed("That character isn't yours.")
        remove_seat(table, seat)
        table.change(table.seats[0], is_ready=False, accepts_death=False)
        _sit(table, character)
        text = f"{table.seats[1]} fights instead of {seat}."
        table.notice(text)
        tell(table, accounts_behind(table.seats), Kind.OFFER, text)
        table.rewrite()


def _sit(table: LockedTable, who: Character | Frozen) -> None:
    if isinstance(who, Frozen):
        character, holder = who.character, held_by(Person(who.character.owner))
        add_seat(table, who.name, who.sheet, character=character, colour=character.colour, **holder)
    elif who.needs_gm:
        raise Refused(f"{who.name} is an NPC, whom only a duel's referee can play.")
    else:
        seat_character(table, who, **held_by(Person(who.owner)))
    if len(table.seats) == 2:
        table.encounter.title = " vs ".join(seat.name for seat in table.seats)
        steps.check_setup(table)


def _usual_fighter(player: User, encounter: Encounter, unlike: str = "") -> Character:
    """Whoever last sat down for them in this group, or else their newest, or else a starter."""
    able = player.characters.filter(ruleset=encounter.ruleset, is_npc=False).able_to_fight()
    here = Q(seats__encounter__group=encounter.group)
    own = able.annotate(last_seat=Max("seats", filter=here, default=0)).order_by(
        "-last_seat", "-pk"
    )
    ready = sorted(starters(player, encounter.system), key=lambda each: each.name == unlike)
    whys = []
    for character in (*own, *ready):
        if not (character.needs_gm or objection(encounter, character.name, character.sheet)):
            whys.append(why_unfit(encounter, character))
            if not whys[-1]:
                return character
    raise Refused(" ".join([f"{player} has no character who can play by these rules.", *whys[:1]]))
