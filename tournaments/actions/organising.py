"""From announcing a tournament to its first round, and calling it off."""

import secrets
from collections.abc import Mapping
from math import inf
from typing import Any

from encounters.actions.groups import as_gm
from encounters.actions.matches import suits_a_match
from encounters.names import free_name
from encounters.people import User
from encounters.refusals import Refused, Stale
from encounters.table.vetting import why_unfit
from ladders import ratings
from tournaments.draw import Draw
from tournaments.models import FEWEST_ENTRANTS, LIVE, REASON_LENGTH, Entrant, Phase, Tournament
from tournaments.running import tables
from tournaments.running.advancing import advance
from tournaments.running.fitness import hindrances
from tournaments.running.locking import LockedDraw, locked, organising

from .entries import why_not

MOST_AT_ONCE = 20  # unfinished, in one group
NEVER_FROZEN = ("name", "notes")
SEEDINGS = {"rating": "By rating", "lot": "By lot", "hand": "By hand"}


def announce(user: User, tournament: Tournament) -> Tournament:
    """Save a new tournament, which has its group and its terms, and open its sign-up."""
    with as_gm(user, tournament.group) as group:
        if not suits_a_match(tournament.system):
            raise Refused(f"{tournament.system.name} isn't played between two sides.")
        if group.tournaments.filter(phase__in=LIVE).count() >= MOST_AT_ONCE:
            raise Refused(f"A group can have {MOST_AT_ONCE} tournaments at once.")
        tournament.organiser = user
        tournament.copy_rulebook()
        tournament.save()
        with locked(tournament.pk, user) as draw:
            draw.post(f"Sign-up is open: {tournament.system.name}, {tournament.plan.name}.")
    return draw.tournament


def revise(user: User, tournament: Tournament, **changes: Any) -> None:
    with organising(user, tournament) as draw:
        changes = {name: v for name, v in changes.items() if v != getattr(draw.tournament, name)}
        if changes.keys() - NEVER_FROZEN:
            draw.require_open()
            draw.tell(draw.entrants, "The organiser has changed the tournament's terms.")
        for name, value in changes.items():
            setattr(draw.tournament, name, value)


def open_check_in(user: User, tournament: Tournament) -> None:
    with organising(user, tournament) as draw:
        if draw.tournament.phase != Phase.SIGN_UP:
            raise Stale("Check-in has been opened already.")
        draw.tournament.phase = Phase.CHECK_IN
        text = "Check-in is open. Whoever hasn't checked in by the start is left out."
        draw.tell(draw.entrants, text)
        draw.post(text)


def left_out(draw: Draw) -> dict[Entrant, str]:
    """Those who wouldn't play if it started now, and why."""
    reasons, terms = {}, draw.tournament.terms()
    for entrant, why in hindrances(draw).items():
        if why or (character := entrant.character) is None:
            reasons[entrant] = f"{entrant} {why}."
        elif draw.tournament.phase == Phase.CHECK_IN and not entrant.is_checked_in:
            reasons[entrant] = f"{entrant} hasn't checked in."
        elif why := why_not(draw.tournament, character) or why_unfit(terms, character):
            reasons[entrant] = why
    return reasons


def start(
    user: User, tournament: Tournament, seeding: str, by_hand: Mapping[int, float] | None = None
) -> None:
    """Seed the field, freeze its sheets and rules, and open the first tables.

    `by_hand` has a number for each entrant's id, the lowest first. Ties are settled by lot.
    """
    with organising(user, tournament) as draw:
        draw.require_open()
        absent = left_out(draw)
        field = [entrant for entrant in draw.entrants if entrant not in absent]
        if len(field) < FEWEST_ENTRANTS:
            raise Refused(f"It takes {FEWEST_ENTRANTS} entrants, and {len(field)} can play so far.")
        for entrant, why in absent.items():
            draw.note(f"{entrant} is left out.", why[:REASON_LENGTH])
            draw.tell([entrant], f"The tournament has begun without you. {why}")
            entrant.delete()
        draw.entrants = _seeded(draw.tournament, field, seeding, by_hand or {})
        _freeze(draw)
        text = f"It begins, with {len(field)} entrants seeded {SEEDINGS[seeding].lower()}."
        draw.note(text)
        draw.post(text)
        advance(draw)
        resting = [entrant for entrant in field if not draw.open_match_of(entrant)]
        draw.tell(resting, "The tournament has begun. You will be told when your table opens.")


def _seeded(
    tournament: Tournament, field: list[Entrant], seeding: str, by_hand: Mapping[int, float]
) -> list[Entrant]:
    drawn = secrets.SystemRandom().sample(field, len(field))
    if seeding == "rating":
        rated = ratings.of_characters(tournament.group, tournament.ruleset)
        drawn.sort(key=lambda entrant: -rated.get(entrant.character_id or 0, ratings.FIRST_RATING))
    elif seeding == "hand":
        drawn.sort(key=lambda entrant: by_hand.get(entrant.pk, inf))
    return drawn


def _freeze(draw: LockedDraw) -> None:
    names: list[str] = []
    for entrant in sorted(draw.entrants, key=lambda each: each.pk):  # The first keeps their name.
        assert entrant.character
        names.append(free_name(entrant.character.name, names))
        entrant.name, entrant.sheet = names[-1], entrant.character.sheet
        entrant.seed = draw.entrants.index(entrant) + 1
    Entrant.objects.bulk_update(draw.entrants, ["name", "sheet", "seed"])
    draw.tournament.copy_rulebook()
    draw.tournament.phase, draw.tournament.has_begun = Phase.RUNNING, True


def call_off(user: User, tournament: Tournament, reason: str) -> None:
    """Fights that have begun are fought out, and every result stays on the ladder."""
    with organising(user, tournament) as draw:
        if not draw.tournament.is_live:
            raise Stale("This tournament is over.")
        draw.tournament.phase, text = Phase.CALLED_OFF, "The tournament is called off."
        for pairing in draw.pairings.values():
            if (game := draw.game_in_play(pairing)) and not tables.has_begun(game):
                tables.close(draw, game, text)
        draw.tournament.games.update(is_closed=True)
        draw.tournament.pairings.update(due_at=None, rings_at=None)
        draw.note(text, reason)
        draw.tell(draw.entrants, f"{text} Reason: {reason}")
        draw.post(text)
