"""A GM keeping score: entering the rolls that people make in their game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from encounters.game_chat import ChatRoll
from encounters.refusals import Refused, Stale
from encounters.table import seals
from encounters.table.locking import LockedTable
from encounters.table.scoring.doubts import doubts
from encounters.table.scoring.intake import take_in
from encounters.table.scoring.playing import Scorer
from encounters.table.scoring.tally import Tally, in_order_of_entry, is_run_by_gm
from encounters.table.viewers import Viewer
from rulesets.engine.contract import Choice
from rulesets.engine.runner import TYPED_ROLL

from .acting import acting
from .gm import own_up, require_party_gm
from .play import require_prompt


def enter(
    viewer: Viewer,
    prompt: int,
    rolls: Sequence[ChatRoll],
    *,
    up: str = "",
    choice: Choice | None = None,
    asks_first: bool = False,
    nonce: str = "",
    warning: str = "",
) -> None:
    """Play on with these rolls, and any that are held. `up` and `choice` are as the page had them.

    With no rolls, it plays the open choice, and the table's dice roll for the foes.
    """
    with _scoring(viewer, prompt, asks_first, nonce) as scorer:
        table, tally = scorer.table, scorer.tally
        _forget_passers_by(table, tally)
        if warning:
            tally.score.report.append(warning)
        scorer.loose = take_in(tally, rolls, tally.takers(seals.questions(table)))
        if scorer.loose or not rolls:
            _play_for_whoever_is_up(scorer, up, choice or {})
        elif choice and not _is_in_doubt(table, tally):
            scorer.choose_for(up, choice)


def settle(
    viewer: Viewer,
    prompt: int,
    way: str,
    *,
    up: str = "",
    choice: Choice | None = None,
    asks_first: bool = False,
    nonce: str = "",
) -> None:
    """Answer one of the box's questions, and play on if it was the last."""
    with _scoring(viewer, prompt, asks_first, nonce) as scorer:
        open_doubts = doubts(scorer.tally, seals.questions(scorer.table))
        ways = {each.value: each for doubt in open_doubts for each in doubt.ways}
        if way not in ways:
            raise Stale("That has been settled already.")
        ways[way].settle()
        if choice and not _is_in_doubt(scorer.table, scorer.tally):
            scorer.choose_for(up, choice)


def clear(viewer: Viewer, prompt: int, *, names: bool = False) -> None:
    """Drop the rolls that are held, which can then be pasted again, or else the matched names."""
    with _scoring(viewer, prompt, True, "") as scorer:
        score = scorer.tally.score
        (score.names if names else score.held).clear()


def seal_the_usual(viewer: Viewer, prompt: int, nonce: str = "") -> None:
    """For each of the GM's seats that has yet to choose."""
    with acting(viewer) as table:
        require_party_gm(table.viewer)
        require_prompt(table, prompt)
        for seat, question in seals.unanswered(table):
            if is_run_by_gm(seat) and question.topic != TYPED_ROLL:
                seals.put(table, seat, question.usual_choice(), by="gm", nonce=nonce)


@contextmanager
def _scoring(viewer: Viewer, prompt: int, asks_first: bool, nonce: str) -> Iterator[Scorer]:
    with acting(viewer) as table:
        require_party_gm(table.viewer)
        require_prompt(table, prompt)
        tally = Tally(table.encounter, table.seats)
        tally.score.report = []
        scorer = Scorer(table, tally, [], nonce, asks_first)
        yield scorer
        scorer.play_on()
        own_up(table, scorer.typed_for, "entered your roll")
        tally.save()


def _play_for_whoever_is_up(scorer: Scorer, up: str, choice: Choice) -> None:
    table, is_empty = scorer.table, not scorer.loose
    waiting = dict(seals.unanswered(table))
    if _is_in_doubt(table, scorer.tally):
        raise Refused("First answer the question under the box.")
    seat = next(iter(in_order_of_entry(list(waiting))), None)
    if seat is None or up not in ("", seat.name):
        raise Stale(f"{up or 'That seat'} isn't up any more, so nothing was entered.")
    is_roll = waiting[seat].topic == TYPED_ROLL
    if not (is_roll or is_run_by_gm(seat)):
        raise Refused(f"{seat} has yet to choose. Use Act for on their card, or wait.")
    if is_roll and is_empty and not (seat.is_foe or scorer.tally.held_for(seat)):
        raise Refused(f"Type {seat}'s roll, or press Roll for the rest.")
    scorer.choose(choice)
    if is_empty and seat.is_foe:
        scorer.roll_for_foes()


def _is_in_doubt(table: LockedTable, tally: Tally) -> bool:
    return any(doubt.is_pressing for doubt in doubts(tally, seals.questions(table)))


def _forget_passers_by(table: LockedTable, tally: Tally) -> None:
    """The offer to match a stranger's name stands until the next entry."""
    for doubt in doubts(tally, seals.questions(table)):
        if not doubt.is_pressing:
            doubt.ways[0].settle()
