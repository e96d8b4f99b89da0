"""Takers and hosts who act in the same instant."""

import pytest

from encounters.actions import takers
from tests.encounters.actions.test_races import at_once
from tests.encounters.board.taking import take, take_with
from tests.factories import CharacterFactory
from tests.tables import challenge

pytestmark = pytest.mark.django_db(transaction=True)


def test_each_taker_of_a_standing_challenge_gets_one_table():
    ana = challenge(is_standing=True)
    calls = [(take_with, ana, each) for each in CharacterFactory.create_batch(3)]
    assert at_once(*calls * 2) == 3
    assert [table.is_running for table in ana.encounter.tables_taken.all()] == [True] * 3


def test_a_host_with_two_tabs_seats_one_taker():
    ana = challenge(approves_takers=True)
    asked = [take(ana, name) for name in ("Bo", "Cy")]
    assert at_once(*[(takers.approve, ana.viewer, each.pk) for each in asked]) == 1
    assert (ana.encounter.seats.count(), ana.encounter.takers.waiting().count()) == (2, 0)


def test_a_melees_last_seat_goes_to_one():
    ana = challenge("brawl", most_seats=3)
    take(ana)
    rivals = CharacterFactory.create_batch(2, ruleset="brawl")
    assert at_once(*[(take_with, ana, each) for each in rivals]) == 1
    assert ana.encounter.seats.count() == 3
