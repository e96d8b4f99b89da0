"""Several tables drawn together."""

import asyncio
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from encounters.display import updates
from encounters.live.batches import Batches
from encounters.models import Encounter
from encounters.table import tickets
from tests import tables
from tests.encounters.live.following import admitted, pushed


def shouting(calls, *, is_behind=True):
    async def draw(followers):
        calls.append(followers)
        await asyncio.sleep(0)
        return [follower.upper() for follower in followers]

    return Batches(draw, is_behind=lambda: is_behind)


@pytest.mark.parametrize(("is_behind", "sizes"), [(True, [3, 1]), (False, [2, 1, 1])])
def test_a_busy_server_draws_together_those_that_ask_in_one_instant(is_behind, sizes):
    async def ask():
        together = await asyncio.gather(batches.draw([b"a", b"b"]), batches.draw([b"c"]))
        return [*together, await batches.draw([b"d"])]

    batches = shouting(calls := [], is_behind=is_behind)
    assert asyncio.run(ask()) == [[b"A", b"B"], [b"C"], [b"D"]]
    assert list(map(len, calls)) == sizes


def test_a_table_that_everybody_leaves_takes_no_other_with_it():
    async def ask():
        leaving, staying = (asyncio.create_task(batches.draw([f])) for f in (b"a", b"b"))
        await asyncio.sleep(0)
        leaving.cancel()
        return await staying

    batches = shouting([])
    assert asyncio.run(ask()) == [b"B"]


def duels_with_a_choice_sealed(count):
    """Each one's first player, and the pages of both players at every table, in turn."""
    duels = [tables.duel() for _ in range(count)]
    followers = [admitted(player.client, player) for duel in duels for player in duel]
    for ana, _ in duels:
        ana.choose(action=2)
    return [ana for ana, _ in duels], followers


def test_tables_share_their_queries_and_nothing_else(db, django_assert_num_queries):
    anas, followers = duels_with_a_choice_sealed(3)
    codes = [ana.encounter.code for ana in anas]
    with django_assert_num_queries(3):
        events = pushed(*followers)
    assert ["You sealed" in event for event in events] == [True, False] * 3
    for number, event in enumerate(events):
        assert [code for code in codes if code in event] == [codes[number // 2]]


def test_strangers_share_one_check_of_their_access(db):
    ana, _ = tables.duel()
    Encounter.objects.update(visibility="public")
    followers = [admitted(Client(), ana) for _ in range(3)]
    ana.choose(action=2)
    with mock.patch.object(tickets, "Viewer", wraps=tickets.Viewer) as viewer:
        assert ["Sealed" in event for event in pushed(*followers)] == [True] * 3
    assert viewer.call_count == 1


def test_only_whoever_has_lost_access_is_shut_out(db):
    anas, followers = duels_with_a_choice_sealed(3)
    Session.objects.filter(pk=followers[1].ticket.session_key).delete()
    Encounter.objects.filter(pk=anas[1].encounter.pk).delete()
    events = pushed(*followers)
    assert [event is None for event in events] == [False, True, True, True, False, False]


def test_a_table_that_cannot_be_drawn_stops_no_other(db, caplog):
    anas, followers = duels_with_a_choice_sealed(2)
    broken, draw = anas[0].encounter, updates.draw

    def draw_all_but_one(request, viewer, seen):
        return 1 / 0 if viewer.encounter == broken else draw(request, viewer, seen)

    with mock.patch.object(updates, "draw", draw_all_but_one):
        assert list(map(bool, pushed(*followers))) == [False, False, True, True]
    assert "ZeroDivisionError" in caplog.text
