"""Every format at every size up to 33, played at random, with withdrawals, draws and forfeits."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.formats import FORMATS, NOBODY, Field, Result, series
from tournaments.formats.swiss import rounds_of

SIZES = range(3, 34)


def better_seed(match):
    return Result(min(match.sides))


class Run:
    """Opens whatever is due, and ends some of the open matches, until none is left."""

    def __init__(self, key, size, rounds=None):
        self.format, self.opened, self.gone = FORMATS[key], {}, set()
        self.field = Field(size, self.opened, self.gone, rounds)
        self.pairings = []  # each batch of new matches, with those before it and who was in

    def open(self):
        self.matches = self.format.matches(self.field)
        due = {m.number: m for m in self.matches if m.is_due and m.number}
        assert all(due[n].sides == m.sides for n, m in self.opened.items()), "a match was redrawn"
        new = [match for number, match in due.items() if number not in self.opened]
        self.pairings += [(new, list(self.opened.values()), set(self.gone))] if new else []
        self.opened.update(due)
        waiting = [match for match in due.values() if not match.result]
        playing = [seed for match in waiting for seed in match.sides]
        assert len(playing) == len(set(playing)), "somebody plays twice at once"
        return waiting

    def end(self, match, result):
        self.opened[match.number] = replace(match, result=result)

    def play(self, decide=better_seed):
        while waiting := self.open():
            for match in waiting:
                self.end(match, decide(match))
        return self

    def play_at_random(self, rng, withdrawals):
        for _ in range(self.field.size**2 + 1):
            if not (waiting := self.open()):
                return self
            if rng.random() < withdrawals:
                self.gone.add(rng.choice(self.field.seeds))
            for match in rng.sample(waiting, rng.randint(1, len(waiting))):
                able = [Result(seed) for seed in match.sides if seed not in self.gone]
                rare = [Result(), Result(is_draw=not self.format.is_bracket)]
                is_odd = withdrawals and len(able) == 2 and rng.random() < 0.1
                self.end(match, rng.choice(rare if is_odd else able or [Result()]))
        raise AssertionError("It didn't end.")

    @property
    def standings(self):
        return self.format.standings(self.field, self.matches)

    @property
    def champion(self):
        return self.format.champion(self.field, self.matches)

    @property
    def played(self):
        return [match for match in self.matches if not match.is_bye]


@pytest.mark.parametrize("key", FORMATS)
@settings(max_examples=3)
@given(seed=st.integers(), withdrawals=st.sampled_from([0.1, 0.4, 0.9]))
def test_it_ends_and_nobody_plays_twice_at_once(key, seed, withdrawals):
    for size in SIZES:
        run = Run(key, size).play_at_random(random.Random(seed), withdrawals)
        assert all(match.result for match in run.matches)
        assert sorted(standing.seed for standing in run.standings) == list(run.field.seeds)
        assert run.champion in (NOBODY, run.standings[0].seed)


@pytest.mark.parametrize(("key", "lives"), [("single", 1), ("double", 2)])
@settings(max_examples=5)
@given(seed=st.integers())
def test_everyone_but_the_champion_loses_all_their_lives(key, lives, seed):
    for size in SIZES:
        run = Run(key, size).play_at_random(random.Random(seed), 0)
        first, second, *rest = run.standings
        assert (first.seed, first.place, second.place) == (run.champion, 1, 2)
        assert first.losses < lives
        assert {standing.losses for standing in (second, *rest)} == {lives}


def _can_avoid_rematches(seeds, met):
    """By trying every pairing, so it owes nothing to the library."""

    @cache
    def can_pair(left):
        return not left or any(
            {left[0], rival} not in met and can_pair(tuple(s for s in left[1:] if s != rival))
            for rival in left[1:]
        )

    return can_pair((*seeds, -1) if len(seeds) % 2 else tuple(seeds))


@settings(max_examples=6)
@given(seed=st.integers(), withdrawals=st.sampled_from([0, 0.2, 0.6]), rounds=st.integers(3, 12))
def test_swiss_avoids_a_rematch_whenever_it_can(seed, withdrawals, rounds):
    for size in SIZES:
        run = Run("swiss", size, rounds).play_at_random(random.Random(seed), withdrawals)
        for new, earlier, gone in run.pairings:
            met = [set(match.sides) for match in earlier if not match.is_bye]
            playing = [each for each in run.field.seeds if each not in gone]
            assert sorted(each for match in new for each in match.sides if each) == playing
            if any(set(match.sides) in met for match in new):
                assert not _can_avoid_rematches(playing, met)


def test_swiss_goes_on_when_a_rematch_is_all_that_is_left():
    run = Run("swiss", 4)
    for match in run.open():
        run.end(match, better_seed(match))
    run.gone.update({2, 4})
    assert [match.sides for match in run.open()] == [(1, 3)]


def test_swiss_pairs_the_top_half_with_the_bottom_and_then_like_scores():
    run = Run("swiss", 9).play()
    first, second = ([match.sides for match in new] for new, _, _ in run.pairings[:2])
    assert first == [(1, 5), (2, 6), (3, 7), (4, 8), (9, NOBODY)]
    assert second[:2] == [(1, 3), (2, 4)]


@pytest.mark.parametrize("size", [*range(3, 34, 2), 127])
def test_nobody_has_two_swiss_byes(size):
    run = Run("swiss", size).play_at_random(random.Random(size), 0)
    byes = [match.sides[0] for match in run.matches if match.is_bye]
    assert len(set(byes)) == len(byes) == rounds_of(run.field)


def test_in_a_round_robin_everyone_meets_everyone_once():
    for size in SIZES:
        run = Run("round_robin", size).play()
        assert sorted(m.sides for m in run.matches) == list(combinations(run.field.seeds, 2))
        assert max(Counter((m.round, s) for m in run.matches for s in m.sides).values()) == 1


@pytest.mark.parametrize("key", ["single", "double"])
def test_the_top_seeds_have_the_byes_and_meet_last(key):
    for size in [*SIZES, 128]:
        run = Run(key, size).play()
        opening = [match for match in run.matches if match.round == run.matches[0].round]
        byes = sorted(match.result.winner for match in opening if match.is_bye)
        assert byes == list(range(1, 2 * len(opening) - size + 1))
        assert run.matches[-1].sides == (1, 2)


def test_the_grand_final_is_played_again_only_if_the_unbeaten_loses_it():
    def upset(match):
        return Result(2) if match.round == "Grand final" else better_seed(match)

    assert Run("double", 6).play().played[-1].round == "Grand final"
    run = Run("double", 6).play(upset)
    assert (run.played[-1].round, run.played[-1].sides, run.champion) == ("Decider", (1, 2), 1)
    assert [standing.place for standing in run.standings] == [1, 2, 3, 4, 5, 5]


def test_the_losers_rounds_are_numbered_from_the_first_that_is_played():
    for size in SIZES[2:]:
        lower = [m.round for m in Run("double", size).play().played if "Losers' round" in m.round]
        names = list(dict.fromkeys(lower))
        assert names == [f"Losers' round {number + 1}" for number in range(len(names))] != []


def test_a_correction_drops_the_results_that_followed_from_it():
    run = Run("single", 4).play()
    run.end(run.opened[1], Result(4))
    final = run.format.matches(run.field)[-1]
    assert (final.sides, final.result) == ((4, 2), None)


def test_ties_are_broken_as_stated():
    upsets = {(1, 2): Result(2), (2, 4): Result(4)}
    run = Run("round_robin", 4).play(lambda match: upsets.get(match.sides) or better_seed(match))
    assert [(each.seed, each.figures[:3]) for each in run.standings] == [
        (2, (2, 1, 3)),
        (1, (2, 0, 2)),
        (3, (1, 1, 1)),
        (4, (1, 0, 2)),
    ]
    run = Run("swiss", 4).play(lambda match: Result(max(match.sides)))
    assert [(each.seed, each.figures[:3]) for each in run.standings] == [
        (4, (2, 2, 2)),
        (2, (1, 2, 0)),
        (3, (1, 2, 0)),
        (1, (0, 2, 0)),
    ]


@pytest.mark.parametrize(
    ("winners", "best_of", "may_draw", "result"),
    [
        ([7], 1, True, Result(7, games=(0, 1))),
        ([NOBODY], 1, True, Result(is_draw=True)),
        ([NOBODY], 1, False, None),
        ([NOBODY, 3], 1, False, Result(3, games=(1, 0))),
        ([3, 7], 3, True, None),
        ([3, NOBODY], 3, True, None),
        ([3, NOBODY, NOBODY], 3, False, Result(3, games=(1, 0))),
        ([3, NOBODY, 7], 3, True, Result(is_draw=True, games=(1, 1))),
        ([7, 7], 3, False, Result(7, games=(0, 2))),
        ([3, 3, NOBODY, NOBODY], 5, False, Result(3, games=(2, 0))),
    ],
)
def test_a_series_ends_when_the_side_behind_cannot_catch_up(winners, best_of, may_draw, result):
    assert series.decide((3, 7), winners, best_of, may_draw=may_draw) == result
