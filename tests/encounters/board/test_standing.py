import pytest
from pytest_django.asserts import assertContains, assertRedirects

from encounters.actions import challenges, characters, play, standing, takers, webhooks
from encounters.messaging import discord
from encounters.models import Encounter
from encounters.refusals import Refused, Stale
from tests import hunts
from tests.access.forms import WEBHOOK
from tests.encounters.board.taking import as_guest, news, take, take_with
from tests.tables import Player, challenge

pytestmark = pytest.mark.django_db


def test_each_taker_gets_a_table_on_the_same_terms(group):
    ana = challenge(
        is_standing=True, is_listed=True, stakes="A horse", group=group, visibility="group"
    )
    webhooks.set_table_webhook(ana.viewer, discord.read_url(WEBHOOK["url"]))
    tables = [take(ana), take(ana, "Cy")]
    assert [(t.title, t.is_running) for t in tables] == [("Ana vs Bo", True), ("Ana vs Cy", True)]
    for table in tables:
        assert (table.stakes, table.counts_in_group, table.has_webhook) == ("A horse", True, True)
        assert (table.is_listed, table.is_standing) == (False, False)
        assert table.seats.first().character == ana.seat.character
    assert len({table.secret for table in (*tables, ana.encounter)}) == 3
    assert (ana.encounter.is_open, ana.encounter.seats.count()) == (True, 1)
    assert news(ana.user) == ["Bo accepts your challenge.", "Cy accepts your challenge."]
    assertContains(ana.client.get(ana.url("table")), tables[0].get_absolute_url())

    challenges.call_off(ana.viewer)
    assert Encounter.objects.filter(status="running").count() == 2


def test_a_taker_has_one_table_at_a_time():
    ana = challenge(is_standing=True)
    table = take(ana)
    seat = table.seats.get(name="Bo")
    bo = Player(table, seat.user, "Bo")
    assertRedirects(bo.client.get(ana.encounter.get_invite_url()), bo.url("table"))
    with pytest.raises(Stale, match="one table at a time"):
        take_with(ana, seat.character)
    play.yield_fight(bo.viewer, seat.pk)
    assert take_with(ana, seat.character) != table


def test_a_guests_second_post_leads_to_their_table():
    ana = challenge(is_standing=True)
    client, first = as_guest(ana)
    assert client.post(ana.encounter.get_invite_url(), {"character": "any"}).url == first.url
    assert Encounter.objects.count() == 2


def test_approved_takers_get_a_table_each_and_the_rest_wait_on():
    ana = challenge(is_standing=True, approves_takers=True)
    bo, cy = take(ana), take(ana, "Cy")
    takers.approve(ana.viewer, bo.pk)
    table = ana.encounter.tables_taken.get()
    assert (table.title, table.is_running) == ("Ana vs Bo", True)
    page = hunts.signed_in(bo.user).get(bo.get_absolute_url())
    assertRedirects(page, table.get_absolute_url())
    assert list(ana.encounter.takers.waiting()) == [cy]


def test_a_refusal_leaves_no_table_behind(monkeypatch):
    with pytest.raises(Refused, match="could die"):
        take(challenge("clash", is_standing=True))
    assert Encounter.objects.count() == 1
    monkeypatch.setattr(standing, "MOST_AT_ONCE", 1)
    ana = challenge(is_standing=True)
    take(ana)
    with pytest.raises(Refused, match="One must end first"):
        take(ana, "Cy")


def test_it_ends_with_its_character():
    ana = challenge(is_standing=True)
    characters.retire(ana.seat.character)
    with pytest.raises(Stale):
        take(ana)


def test_only_two_seats_can_stand():
    with pytest.raises(Refused, match="two seats"):
        challenge("brawl", most_seats=3, is_standing=True)
