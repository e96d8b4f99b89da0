"""What happens elsewhere, and moves a tournament on."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.text import Truncator

from encounters.actions.acting import result_changed
from encounters.actions.challenges import readied
from encounters.actions.rulebooks import published
from encounters.models import Character, Membership, RulebookVersion
from encounters.refusals import Refused, Stale
from encounters.table.locking import LockedTable
from rulesets.rulebooks import carrying
from tournaments.formats import NOBODY
from tournaments.models import LIVE, REASON_LENGTH, Entrant, Game, How, Pairing, Phase, Tournament

from . import tables
from .advancing import advance, take_back
from .fitness import DEAD, hindrances
from .locking import LockedDraw, locked


@receiver(readied)
def _show_who_is_ready(table: LockedTable, **kwargs: Any) -> None:
    if table.encounter.in_tournament and (
        game := Game.objects.filter(table=table.encounter).first()
    ):
        with locked(game.tournament_id):
            pass  # Its new revision has open pages draw it again.


@receiver(result_changed)
def _follow(table: LockedTable, **kwargs: Any) -> None:
    if not table.encounter.in_tournament:
        return
    found = Game.objects.filter(table=table.encounter)
    is_undo = any(entry.kind == "undone" for entry in table.entries)
    game = found.first()
    if game is None or (game.is_closed and not is_undo):
        return
    with locked(game.tournament_id) as draw:
        if draw.tournament.phase == Phase.CALLED_OFF:
            return
        game = found.select_related("pairing").get()
        if game.is_closed or game.pairing is None:
            raise Refused(
                "The tournament has settled this match without this table, so it can't be undone "
                "here. The organiser can correct it on the match's page."
            )
        pairing = draw.pairings[game.pairing.number]
        game = next(each for each in draw.games[pairing.pk] if each == game)
        game.table = table.encounter  # whose new state isn't saved yet
        if is_undo:
            _reopen(draw, pairing, game, table)
        _record(draw, pairing, game, table)
        advance(draw, table)
        if game.winner == NOBODY and not pairing.result:
            text = f"{draw.title_of(pairing)} drew a game. They play on, unless you settle it."
            draw.tell_organiser(text, pairing)


def _record(draw: LockedDraw, pairing: Pairing, game: Game, table: LockedTable) -> None:
    result, game.winner = table.encounter.result, None
    if result:
        won = [side.seed for side in draw.sides_of(pairing) if side.name in result.winners]
        game.winner = won[0] if len(won) == 1 else NOBODY
    game.save()
    if played := result and draw.as_played(pairing):
        pairing.decide(played, How.PLAYED)
        draw.post(f"Match {pairing.number} ({draw.title_of(pairing)}): {draw.verdict(played)}.")


def _reopen(draw: LockedDraw, pairing: Pairing, game: Game, table: LockedTable) -> None:
    for later in [each for each in draw.games[pairing.pk] if each.pk > game.pk]:
        if tables.has_begun(later):
            raise Refused(
                "The next game of this match has begun, so this one can't be undone. "
                "The organiser can settle the match, or have it played again."
            )
        tables.close(draw, later, "The game before this one has been reopened.")
    if pairing.result:
        pairing.decide(None)
    reason = next(entry.record.reason for entry in table.entries if entry.kind == "undone")
    text = f"An undo has reopened {pairing} ({draw.title_of(pairing)})."
    draw.note(text, reason[:REASON_LENGTH], is_signed=False)
    draw.tell(draw.sides_of(pairing), text)
    draw.post(text)
    now = hindrances(draw, table)
    revived = {side.seed for side in draw.sides_of(pairing) if side.unable == DEAD != now[side]}
    for other in list(draw.pairings.values()):
        if other.how == How.WALKOVER and other.number > pairing.number and revived & {*other.sides}:
            take_back(draw, other)


def catch_up(pk: int) -> None:
    """Take account of whoever has gone. If a table is busy, the next result does."""
    with suppress(Stale), locked(pk) as draw:
        if draw.tournament.phase == Phase.RUNNING:
            advance(draw)
        elif draw.tournament.is_open:
            for entrant, why in hindrances(draw).items():
                if why:
                    draw.tell([entrant], f"{entrant} {why}, so is no longer entered.")
                    entrant.delete()


@receiver(published)
def _follow_rulebook(
    version: RulebookVersion, previous: RulebookVersion | None, **kwargs: Any
) -> None:
    """One that hasn't begun plays by the latest version, so its options must fit that."""
    if previous is None:
        return
    carry = partial(carrying.options, old=previous.system, new=version.system)
    waiting = Tournament.objects.filter(ruleset=version.key, has_begun=False).order_by("pk")
    for pk in waiting.values_list("pk", flat=True):
        with suppress(Stale), locked(pk) as draw:
            tournament, edition = draw.tournament, draw.tournament.house_rules
            tournament.options, to_mend, _ = carry(tournament.options)
            if edition and carry(edition.options).data != edition.options:
                tournament.house_rules = None
            if to_mend and tournament.is_live:
                text = f"Its options were changed to fit a new version. {' '.join(to_mend)}"
                draw.tell(draw.entrants, text)
                draw.note(Truncator(text).chars(REASON_LENGTH))


@receiver(pre_delete, sender=Membership)
def _miss_member(instance: Membership, **kwargs: Any) -> None:
    _miss(Entrant.objects.filter(user=instance.user_id, tournament__group=instance.group_id))


@receiver(pre_delete, sender=Character)
def _miss_character(instance: Character, **kwargs: Any) -> None:
    _miss(Entrant.objects.filter(character=instance))


def _miss(entrants: QuerySet[Entrant]) -> None:
    """After the commit, since whoever holds a tournament may be waiting for the group's lock."""
    for pk in entrants.filter(tournament__phase__in=LIVE).values_list("tournament", flat=True):
        transaction.on_commit(partial(catch_up, pk), robust=True)
