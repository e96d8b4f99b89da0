import pytest
from pytest_django.asserts import assertContains

from encounters.actions import challenges, handovers, play
from encounters.models import Encounter
from encounters.people import Person
from tests.factories import CharacterFactory
from tests.tables import Player, challenge, duel, hunt

pytestmark = pytest.mark.django_db


def listed(player):
    return [(table.pk, table.is_waiting) for table in player.client.get("/").context["tables"]]


def test_tables_that_wait_on_me_come_first_and_finished_ones_last():
    ana, bo = duel()
    invitation = challenge(invited=ana.user)
    open_one = challenges.issue(
        Person(ana.user), Encounter(ruleset="stamina"), CharacterFactory(owner=ana.user)
    )
    duel()
    assert listed(ana) == [(invitation.pk, True), (ana.pk, True), (open_one.pk, False)]
    play.yield_fight(bo.viewer, bo.seat.pk)
    assert listed(ana) == [(invitation.pk, True), (open_one.pk, False), (ana.pk, False)]


def test_a_gm_is_waited_on_for_the_monsters():
    gm, *_ = hunt(options={"pace": "sealed"})
    assert listed(gm) == [(gm.pk, True)]
    gm.choose(action="pass")
    assert listed(gm) == [(gm.pk, False)]


def test_a_table_stays_listed_while_the_gm_has_lent_my_seat_out():
    gm, ana, _ = hunt()
    handovers.give_to_gm(gm.viewer, ana.seat.pk)
    assert listed(ana) == [(gm.pk, False)]


def test_a_challenge_by_name_leads_to_its_invitation():
    bo = CharacterFactory().owner
    ana = challenge(invited=bo)
    assertContains(Player(ana.encounter, bo).client.get("/"), ana.encounter.get_invite_url())


def test_a_stranger_gets_the_front_page_and_no_tables(client):
    duel()
    page = client.get("/")
    assertContains(page, "Reveal together")
    assert not page.context["tables"]
