"""Signing up, checking in and withdrawing."""

from datetime import timedelta

from approvals.actions import put_forward
from encounters.actions import characters, groups
from encounters.models import Character
from encounters.names import free_name
from encounters.people import User
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.terms import objection
from encounters.throttle import throttle
from rulesets.engine.contract import Illegal
from tournaments.models import MOST_ENTRANTS, Entrant, Phase, Tournament
from tournaments.running.advancing import advance, walk_over
from tournaments.running.locking import LockedDraw, locked, organising

ENTRIES_AN_HOUR = 20  # each is posted to Discord


def enter(user: User, tournament: Tournament, character: Character, *, key: str = "") -> Entrant:
    """Or change who is entered. The sign-up link's `key` also makes them a member of the group."""
    with locked(tournament.pk, user) as draw:
        draw.require_open()
        tournament = draw.tournament
        _admit(user, tournament, key)
        if character.owner != user:
            raise NotAllowed("That character isn't yours.")
        if why := why_not(tournament, character):
            raise Refused(why)
        others = [entrant for entrant in draw.entrants if entrant.user != user]
        if len(others) >= MOST_ENTRANTS:
            raise Refused(f"This tournament is full: it holds {MOST_ENTRANTS} entrants.")
        throttle(f"entry:{user.pk}", limit=ENTRIES_AN_HOUR, per=timedelta(hours=1), what="entries")
        put_forward(user, tournament.group, character)
        if character.pk is None:
            characters.save(character)
        entry = {
            "character": character,
            "name": free_name(character.name, [entrant.name for entrant in others]),
            "is_checked_in": tournament.phase == Phase.CHECK_IN,
        }
        entrant, is_new = tournament.entrants.update_or_create(user=user, defaults=entry)
        if is_new:
            draw.post(f"{entrant} has entered, which makes {len(others) + 1}.")
    return entrant


def why_not(tournament: Tournament, character: Character) -> str:
    """What keeps this character out. It is asked on signing up, and again at the start."""
    if character.ruleset != tournament.ruleset:
        return f"{character} isn't made for {tournament.system.a_name}."
    if character.is_retired or character.is_dead:
        return f"{character} can't fight again."
    try:
        if character.needs_gm:
            return f"{character} is an NPC."
        return objection(tournament.terms(), character.name, character.sheet)
    except Illegal as error:
        return f"{character} doesn't fit this tournament's rules. {error}"


def _admit(user: User, tournament: Tournament, key: str) -> None:
    group = tournament.group
    if tournament.has_member(user):
        return
    if key != tournament.invite_key:
        raise NotAllowed("Only the group's members can enter. Ask a GM for the sign-up link.")
    if group.removed.filter(pk=user.pk).exists():
        raise NotAllowed("You have been removed from this group, so a GM must invite you back.")
    groups.join(user, group.invite_key)


def check_in(user: User, tournament: Tournament, entrant_id: int) -> None:
    """Oneself or, for an organiser, anybody."""
    with locked(tournament.pk, user) as draw:
        entrant = _entrant(draw, entrant_id)
        if draw.tournament.phase != Phase.CHECK_IN:
            raise Stale("Check-in isn't open.")
        entrant.is_checked_in = True
        entrant.save()


def withdraw(user: User, tournament: Tournament, entrant_id: int, reason: str = "") -> None:
    """Oneself or, for an organiser with a reason, anybody. It forfeits a match that is in play."""
    with locked(tournament.pk, user) as draw:
        entrant = _entrant(draw, entrant_id)
        if not draw.tournament.is_live:
            raise Stale("This tournament is over.")
        if entrant.has_withdrawn:
            raise Stale(f"{entrant} has withdrawn already.")
        is_own = entrant.user == user
        if not (is_own or reason):
            raise Refused("Give your reason, which goes in the tournament's log.")
        text = f"{entrant} withdraws." if is_own else f"The organiser withdraws {entrant}."
        if draw.tournament.has_begun or not is_own:
            draw.note(text, reason)
        draw.tell([entrant], f"{text} Reason: {reason}")
        if draw.tournament.is_open:
            entrant.delete()
            return
        entrant.has_withdrawn = True
        entrant.save()
        draw.post(text)
        if pairing := draw.open_match_of(entrant):
            walk_over(draw, pairing)
        advance(draw)


def reinstate(user: User, tournament: Tournament, entrant_id: int, reason: str) -> None:
    """Take a withdrawal back. Its walkovers stand until they are settled another way."""
    with organising(user, tournament) as draw:
        entrant = _entrant(draw, entrant_id)
        if not entrant.has_withdrawn:
            raise Stale(f"{entrant} hasn't withdrawn.")
        if not reason:
            raise Refused("Give your reason, which goes in the tournament's log.")
        entrant.has_withdrawn = False
        entrant.save()
        text = f"The organiser lets {entrant} back in."
        draw.note(text, reason)
        draw.tell([entrant], text)
        advance(draw)


def _entrant(draw: LockedDraw, pk: int) -> Entrant:
    entrant = next((each for each in draw.entrants if each.pk == pk), None)
    if entrant is None:
        raise Stale("They are no longer entered.")
    if entrant.user != draw.user and not draw.tournament.is_run_by(draw.user):
        raise NotAllowed(f"You don't play {entrant}.")
    return entrant
