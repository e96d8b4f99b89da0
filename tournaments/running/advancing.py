"""Bringing the rows and the tables into line with what the format says. Twice does no harm."""

from encounters.models import Status
from encounters.refusals import Refused
from encounters.table.locking import LockedTable
from tournaments.formats import NOBODY, Match, Result, series
from tournaments.models import How, Pairing, Phase

from . import tables
from .fitness import hindrances
from .locking import LockedDraw


def advance(draw: LockedDraw, table: LockedTable | None = None, *, voids: bool = False) -> None:
    """`table` has just had its result changed. Only `voids` takes back a match that has begun."""
    matches = draw.lay_out()
    if not all(match.result for match in matches) and _review_entrants(draw, table):
        matches = draw.lay_out()
    while True:
        due = {match.number: match for match in matches if match.number and match.is_due}
        for number, pairing in list(draw.pairings.items()):
            if number not in due or due[number].sides != pairing.sides:
                take_back(draw, pairing, voids=voids)
        decided = [match for match in due.values() if _tend(draw, match)]
        if not decided:
            break
        matches = draw.lay_out()
    _crown(draw, matches)


def is_under_way(draw: LockedDraw, pairing: Pairing) -> bool:
    return pairing.how == How.RULED or any(map(tables.has_begun, draw.games[pairing.pk]))


def take_back(draw: LockedDraw, pairing: Pairing, *, voids: bool = False) -> None:
    title = f"Match {pairing.number} ({draw.title_of(pairing)})"
    if is_under_way(draw, pairing) and not voids:
        raise Refused(
            f"{title} follows from this result, and has {'ended' if pairing.result else 'begun'}. "
            "Only the organiser can go back now, by settling the earlier match on its own page "
            "and voiding what followed."
        )
    if pairing.how != How.BYE:
        text = f"{title} is taken back, because a result before it has changed."
        tables.void(draw, pairing, text)
        draw.note(text, is_signed=False)
        draw.tell(draw.sides_of(pairing), text)
        draw.post(text)
    del draw.pairings[pairing.number]
    pairing.delete()


def _review_entrants(draw: LockedDraw, table: LockedTable | None) -> bool:
    """Whether anybody has become unable to go on, or able again."""
    changes = {e: why for e, why in hindrances(draw, table).items() if why != e.unable}
    for entrant, why in changes.items():
        entrant.unable = why
        entrant.save()
        if not entrant.has_withdrawn:
            text = f"{entrant} {why}, and can't go on." if why else f"{entrant} can fight again."
            draw.note(text, is_signed=False)
            draw.tell([entrant], text)
    return bool(changes)


def _tend(draw: LockedDraw, match: Match) -> bool:
    """See that a match has a result or a table. Says whether it has just got its result."""
    is_new = match.number not in draw.pairings
    pairing = _pair(draw, match) if is_new else draw.pairings[match.number]
    if pairing.result:
        return False
    game = draw.game_in_play(pairing)
    if game and (game.table is None or game.table.status == Status.CALLED_OFF):
        tables.discard(draw, game)
        game = None
    if game and tables.has_begun(game):  # It is fought out, even by somebody who has left.
        return False
    if result := draw.as_played(pairing):
        pairing.decide(result, How.PLAYED)
    elif any(entrant.why_gone for entrant in draw.sides_of(pairing)):
        walk_over(draw, pairing)
    elif game is None:
        tables.open_game(draw, pairing)
        if is_new:
            draw.post(f"{pairing.round}: {draw.title_of(pairing)}")
    return pairing.result is not None


def _pair(draw: LockedDraw, match: Match) -> Pairing:
    first, second = (seed or NOBODY for seed in match.sides)
    pairing = draw.pairings[match.number] = Pairing(
        tournament=draw.tournament,
        number=match.number,
        round=match.round,
        first=first,
        second=second,
    )
    pairing.decide(match.result, How.BYE if match.is_bye else "")
    if match.is_bye:
        draw.tell(draw.sides_of(pairing), f"{match.round}: you have a bye.")
        for entrant in draw.sides_of(pairing):
            draw.post(f"{match.round}: {entrant} has a bye")
    return pairing


def walk_over(draw: LockedDraw, pairing: Pairing) -> None:
    """One or both have gone."""
    sides = draw.sides_of(pairing)
    gone = [entrant for entrant in sides if entrant.why_gone]
    winner = next((entrant.seed for entrant in sides if entrant not in gone), NOBODY)
    reason = " ".join(f"{entrant} {entrant.why_gone}." for entrant in gone)
    result = Result(winner, games=series.tally(pairing.sides, draw.winners_in(pairing)))
    text = f"Match {pairing.number} is a walkover: {draw.verdict(result)}."
    if game := draw.game_in_play(pairing):
        tables.close(draw, game, f"{text} {reason}", loser=gone[0].name if winner else "")
    pairing.decide(result, How.WALKOVER, reason)
    draw.note(text, reason, is_signed=False)
    draw.post(f"{text} {reason}")
    draw.tell([entrant for entrant in sides if entrant not in gone], f"{text} {reason}")


def _crown(draw: LockedDraw, matches: list[Match]) -> None:
    tournament, is_over = draw.tournament, all(match.result for match in matches)
    champion = draw.by_seed.get(tournament.plan.champion(draw.field, matches)) if is_over else None
    phase = Phase.FINISHED if is_over else Phase.RUNNING
    if (phase, champion and champion.pk) == (tournament.phase, tournament.champion_id):
        return
    tournament.phase, tournament.champion = phase, champion
    if champion:
        text = f"{champion} is the champion."
    else:
        text = "It ends with no champion." if is_over else "A result has changed, so play goes on."
    draw.note(text, is_signed=False)
    draw.tell(draw.entrants, text)
    draw.post(text)
