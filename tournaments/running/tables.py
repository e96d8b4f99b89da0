"""Opening a match's tables, and closing them when the match is settled some other way."""

from collections.abc import Iterator
from contextlib import contextmanager

from encounters.actions import matches
from encounters.actions.acting import acting
from encounters.models import Encounter, Status
from encounters.refusals import Refused, Stale
from encounters.table import steps
from encounters.table.locking import LockedTable
from encounters.table.viewers import Viewer
from ladders.actions.rulings import overrule
from tournaments.formats import series
from tournaments.models import Entrant, Game, Pairing

from .locking import LockedDraw


def open_game(draw: LockedDraw, pairing: Pairing) -> None:
    """A table that can't open mustn't refuse the move that led to it, so the organiser is told."""
    tournament, (one, other) = draw.tournament, draw.sides_of(pairing)
    terms, organiser = tournament.terms(), tournament.organiser
    is_neutral = tournament.organiser_id not in (one.user_id, other.user_id)
    if tournament.is_refereed and is_neutral and tournament.is_run_by(organiser):
        terms.gm = organiser
    number = len(draw.games[pairing.pk]) + 1
    which = f", game {number}" if number > 1 or tournament.best_of > 1 else ""
    occasion = f"{tournament}: {pairing.round}{which}."
    if any(games := series.tally(pairing.sides, draw.winners_in(pairing))):
        occasion += f" So far: {one} {games[0]}, {other} {games[1]}."
    if tournament.round_length and number == 1:
        occasion += f" The match is due in {tournament.get_round_length_display()}."
    trouble = ""
    try:
        table = matches.arrange(terms, _frozen(one), _frozen(other), occasion)
    except Refused as refusal:
        trouble = f"The table for {draw.title_of(pairing)} can't open. {refusal}"
    else:
        draw.games[pairing.pk].append(tournament.games.create(pairing=pairing, table=table))
    if trouble != pairing.trouble:
        pairing.trouble = trouble
        pairing.save()
        if trouble:
            draw.tell_organiser(trouble, pairing)


def _frozen(entrant: Entrant) -> matches.Frozen:
    assert entrant.character
    return matches.Frozen(entrant.character, entrant.name, entrant.sheet)


@contextmanager
def seized(game: Game) -> Iterator[LockedTable]:
    """Whoever has this table may be waiting for the tournament, so give way rather than wait."""
    assert game.table_id
    table = Encounter.objects.select_for_update(skip_locked=True).filter(pk=game.table_id).first()
    if table is None:
        raise Stale("A move is being made at one of the tables this instant. Try again.")
    with acting(Viewer(table)) as locked:
        yield locked
        locked.rewrite()


def has_begun(game: Game) -> bool:
    return bool(game.table and game.table.status in (Status.RUNNING, Status.FINISHED))


def close(draw: LockedDraw, game: Game, why: str, *, loser: str = "") -> None:
    """End a game that is in play. With no `loser` to yield it, it counts on no ladder."""
    game.is_closed = True  # first, so that its ending isn't taken for the match's result
    game.save()
    if game.table is None:
        return
    with seized(game) as table:
        if table.encounter.is_open:
            table.encounter.status = Status.CALLED_OFF
            table.notice(why)
        elif table.encounter.is_running and loser:
            steps.withdraw(table, loser, reason=why)
        is_abandoned = table.encounter.is_running
        if is_abandoned:
            steps.command(table, {"command": "agree_draw"}, reason=why)
    game.table = table.encounter
    if is_abandoned:
        overrule(table.encounter, None, by=draw.user, reason=why)
    elif table.encounter.status == Status.CALLED_OFF:
        discard(draw, game)


def correct(draw: LockedDraw, game: Game, winner: str | None, why: str) -> None:
    """Have the ladder count a finished game another way. Its log stays as it was played."""
    if game.table:
        with seized(game) as table:
            table.notice(why)
            overrule(table.encounter, winner, by=draw.user, reason=why)


def void(draw: LockedDraw, pairing: Pairing, why: str) -> None:
    """Take every game out of this match, and off the ladder."""
    for game in list(draw.games[pairing.pk]):
        if game.is_in_play:
            close(draw, game, why)
        else:
            correct(draw, game, None, why)
        discard(draw, game)


def discard(draw: LockedDraw, game: Game) -> None:
    if game.pairing_id:
        draw.games[game.pairing_id].remove(game)
        game.pairing, game.is_closed = None, True
        game.save()
