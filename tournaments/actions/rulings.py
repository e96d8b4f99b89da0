"""The organiser settles a match, corrects it, has it played again, or gives it more time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from encounters.people import User
from encounters.refusals import Refused, Stale
from tournaments.formats import NOBODY, Result, series
from tournaments.models import Game, How, Pairing
from tournaments.running import tables
from tournaments.running.advancing import advance, is_under_way, take_back
from tournaments.running.locking import LockedDraw, organising


def settle(user: User, seen: Pairing, result: Result, reason: str, *, voids: bool = False) -> None:
    """`seen` is the match as the organiser saw it. `voids` undoes later ones that have begun."""
    with _ruling(user, seen, reason) as (draw, pairing):
        if result.winner not in (NOBODY, *pairing.sides):
            raise Refused("The winner must be one of the two.")
        if result.is_draw and draw.tournament.plan.is_bracket:
            raise Refused("Somebody must go through, so this match can't be drawn.")
        was, games = pairing.result, draw.games[pairing.pk]
        if result.is_like(was):
            raise Refused("That is its result already.")
        deed = "corrects" if was else "settles"
        text = _announce(draw, pairing, deed, f": {draw.verdict(result)}", reason)

        names = {entrant.seed: entrant.name for entrant in draw.sides_of(pairing)}
        if game := draw.game_in_play(pairing):
            loser = names[pairing.match.rival_of(result.winner)] if result.winner else ""
            tables.close(draw, game, text, loser=loser)
        if decider := _deciding_game(draw, pairing):
            tables.correct(draw, decider, "" if result.is_draw else names.get(result.winner), text)
        if not draw.as_played(pairing):
            result = replace(result, games=series.tally(pairing.sides, draw.winners_in(pairing)))
        for game in games:
            game.is_closed = True
            game.save()
        pairing.decide(result, How.RULED, reason)
        if was:
            _pair_again(draw, pairing, voids=voids)
        advance(draw, voids=voids)


def replay(user: User, seen: Pairing, reason: str, *, voids: bool = False) -> None:
    """Void its games and its result, and open it afresh."""
    with _ruling(user, seen, reason) as (draw, pairing):
        for entrant in draw.sides_of(pairing):
            if entrant.why_gone:
                raise Refused(f"{entrant} {entrant.why_gone}, so it can't be played again.")
        text = _announce(draw, pairing, "voids", ", which is to be played again", reason)
        tables.void(draw, pairing, text)
        pairing.decide(None)
        advance(draw, voids=voids)


def give_more_time(user: User, seen: Pairing, reason: str) -> None:
    """A whole round more."""
    with _ruling(user, seen, reason) as (draw, pairing):
        if pairing.due_at is None:
            raise Stale("This match has no deadline.")
        pairing.start_clock()
        pairing.save()
        _announce(draw, pairing, "gives", " more time", reason)


@contextmanager
def _ruling(user: User, seen: Pairing, reason: str) -> Iterator[tuple[LockedDraw, Pairing]]:
    with organising(user, seen.tournament) as draw:
        pairing = draw.pairings.get(seen.number)
        if pairing is None or pairing != seen or pairing.result != seen.result:
            raise Stale("This match has just changed, so nothing was done. Look at it again.")
        if pairing.how == How.BYE:
            raise Refused("A bye has nothing to settle.")
        if not reason:
            raise Refused("Give your reason, which goes in the tournament's log.")
        yield draw, pairing


def _announce(draw: LockedDraw, pairing: Pairing, verb: str, rest: str, reason: str) -> str:
    sides = draw.sides_of(pairing)
    own = ", who plays in it," if any(entrant.user == draw.user for entrant in sides) else ""
    deed = f"The organiser{own} {verb} {pairing} ({draw.title_of(pairing)}){rest}."
    draw.note(deed, reason)
    text = f"{deed} Reason: {reason}"
    draw.tell(sides, text)
    draw.post(text)
    return text


def _deciding_game(draw: LockedDraw, pairing: Pairing) -> Game | None:
    """The fight that gave a match its result, or that a ruling or a walkover cut short."""
    if not (pairing.result and (games := draw.games[pairing.pk])):
        return None
    return games[-1] if games[-1].winner is None or draw.as_played(pairing) else None


def _pair_again(draw: LockedDraw, corrected: Pairing, *, voids: bool) -> None:
    """Later Swiss rounds were paired on the old score. Once one has begun, they can stand."""
    if draw.tournament.plan.pairs_by_score:
        after = (each for each in draw.pairings.values() if each.number > corrected.number)
        later = [each for each in after if each.round != corrected.round]
        if voids or not any(is_under_way(draw, each) for each in later):
            for pairing in later:
                take_back(draw, pairing, voids=True)
