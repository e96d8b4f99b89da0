import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from encounters.actions import challenges, characters, claims, listing, play
from encounters.models import Character
from encounters.people import Person
from encounters.refusals import NotAllowed
from encounters.table.viewers import Viewer
from ladders.models import Bout
from tests import hunts
from tests.encounters.board.taking import as_guest, member_of, news
from tests.factories import CharacterFactory, UserFactory
from tests.tables import challenge

pytestmark = pytest.mark.django_db


def keep_seat(host, client, user):
    claims.claim(Viewer(host.encounter, Person(user, client.session["guest_key"])))
    return host.encounter.seats.last()


def test_a_guest_takes_a_challenge_and_keeps_it_as_a_character():
    ana = challenge()
    client, response = as_guest(ana, name="Moth")
    assert (ana.encounter.title, ana.encounter.is_running) == ("Ana vs Moth", True)
    assert news(ana.user) == ["Moth accepts your challenge."]
    assertContains(client.get(response.url), "You are a guest")
    assert Character.objects.count() == 1

    play.yield_fight(ana.viewer, ana.seat.pk)
    seat = keep_seat(ana, client, UserFactory())
    assert (seat.character.name, seat.character.owner, seat.outcome) == ("Moth", seat.user, "won")


def test_a_guest_can_have_a_rematch():
    ana = challenge()
    client, _ = as_guest(ana)
    play.yield_fight(ana.viewer, ana.seat.pk)
    client.post(ana.url("rematch", ana.encounter.seats.last().pk))
    assert challenges.rematch(ana.viewer, ana.seat.pk).is_running


def test_a_lethal_duel_with_a_guest_needs_the_challengers_word_and_risks_no_namesake():
    ana = challenge("clash")
    client, _ = as_guest(ana, accepts_death="on")
    assert (ana.encounter.is_open, ana.seat.is_ready) == (True, False)
    assertContains(ana.client.get(ana.url("table")), "no character to lose")
    seat = ana.encounter.seats.last()
    namesake = CharacterFactory(name=seat.name, ruleset="clash", sheet=seat.sheet)
    assert keep_seat(ana, client, namesake.owner).character not in (None, namesake)


def test_signing_up_in_mid_fight_is_no_way_on_to_a_ladder(group):
    ana = challenge(group=group, visibility="group")
    client, _ = as_guest(ana)
    keep_seat(ana, client, member_of(group))
    play.yield_fight(ana.viewer, ana.seat.pk)
    assert not Bout.objects.exists()


def test_a_guest_cant_bring_somebodys_character():
    ana, stranger = challenge(), CharacterFactory(ruleset="stamina")
    _, response = as_guest(ana, character=stranger.pk)
    assertContains(response, "Select a valid choice")
    with pytest.raises(NotAllowed):
        challenges.accept(Viewer(ana.encounter, Person(guest_key="key")), stranger)


def test_a_host_can_seat_no_guests(client):
    ana, gm = challenge(needs_account=True), hunts.prepare()
    assertNotContains(client.get(ana.encounter.get_invite_url()), "as a guest")
    starter = characters.starters(None, ana.encounter.system)[0]
    with pytest.raises(NotAllowed, match="seats no guests"):
        challenges.accept(Viewer(ana.encounter, Person(guest_key="key")), starter)
    listing.choose(gm.viewer, needs_account=True)
    response = Client().post(gm.encounter.get_invite_url(), {"name": "Bo", "role": "tank"})
    assert response.url.startswith(reverse("account_login"))
    assert not gm.encounter.seats.exists()
