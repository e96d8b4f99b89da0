"""Whole tournaments through the real actions, in which anything may happen next."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from encounters.models import Seat
from encounters.refusals import Refused
from tests.tournaments.holding import Cup
from tournaments.actions import entries, rulings
from tournaments.formats import FORMATS, Result
from tournaments.models import How

pytestmark = pytest.mark.django_db

UPSETS = 12


def play(cup, rng):
    if cup.in_play:
        cup.win(rng.choice(rng.choice(cup.in_play).split(" vs ")))


def begin(cup, rng):
    if cup.in_play:
        rng.choice([cup.begin, cup.tie])(rng.choice(cup.in_play).split(" vs ")[0])


def withdraw_or_return(cup, rng):
    entrant = rng.choice(cup.board.entrants)
    action = entries.reinstate if entrant.has_withdrawn else entries.withdraw
    action(cup.gm, cup.tournament, entrant.pk, "So be it")


def rule(cup, rng):
    match, voids = rng.choice(list(cup.board.pairings.values())), rng.random() < 0.5
    if result := rng.choice([*map(Result, match.sides), Result(), Result(is_draw=True), None]):
        rulings.settle(cup.gm, match, result, "So ruled", voids=voids)
    else:
        rulings.replay(cup.gm, match, "Again", voids=voids)


def undo(cup, rng):
    if games := list(cup.tournament.games.filter(table__status="finished")):
        cup.undo(rng.choice(games[-3:]).table)


def check(cup):
    board = cup.board
    seats = Seat.objects.filter(encounter__status__in=["open", "running"])
    seated = Counter(seats.values_list("name", flat=True))
    due = [match for match in board.matches if match.is_due and not match.result]
    assert seated == Counter({board.by_seed[seed].name for match in due for seed in match.sides})
    assert board.tournament.is_live == bool(due)
    for pairing in board.pairings.values():
        assert pairing.how != How.PLAYED or pairing.result == board.as_played(pairing)


@pytest.mark.parametrize(("seed", "format"), list(enumerate(FORMATS)))
def test_whatever_happens_each_match_that_is_due_has_one_table_and_it_ends(seed, format):
    rng = random.Random(seed)
    cup = Cup(rng.randint(3, 6), format, best_of=rng.choice([1, 1, 3])).start()
    for upset in rng.choices([play, play, begin, withdraw_or_return, rule, undo], k=UPSETS):
        with suppress(Refused):
            upset(cup, rng)
        check(cup)
    while cup.in_play:
        play(cup, rng)
    check(cup)
    assert cup.tournament.phase == "finished"
