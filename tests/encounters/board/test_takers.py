import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertRedirects

from encounters.actions import characters, groups, listing, takers, waiting
from encounters.actions import hunts as preparing
from encounters.actions.leaving import delete_account
from encounters.models import Character, Taker
from encounters.people import Person
from encounters.refusals import NotAllowed, Refused, Stale
from tests import hunts
from tests.encounters.board.taking import as_guest, member_of, news, take, take_with
from tests.factories import CharacterFactory
from tests.tables import challenge

pytestmark = pytest.mark.django_db

LAPSED = "The seat that you asked for is no longer open."


@pytest.fixture
def ana():
    return challenge(approves_takers=True)


def test_the_host_picks_one_of_those_who_ask_and_all_are_told(ana):
    bo, cy = take(ana), take(ana, "Cy")
    assert news(ana.user) == ["Bo asks for a seat."]
    assert ana.encounter.seats.count() == 1
    client = hunts.signed_in(cy.user)
    assertRedirects(client.get(ana.url("table"), follow=True), cy.get_absolute_url())
    assert client.get(ana.url("log")).status_code == 404
    assertContains(ana.client.get(ana.url("table")), "Approve Cy")

    hunts.press(ana, "taker-approve", cy.pk)
    assert (ana.encounter.title, ana.encounter.is_running) == ("Ana vs Cy", True)
    assert news(cy.user) == ["The host has given Cy a seat."]
    assert news(bo.user) == [LAPSED]
    assert "Cy" not in bo.user.notifications.get().title
    assertRedirects(client.get(cy.get_absolute_url()), ana.url("table"))
    assertContains(hunts.signed_in(bo.user).get(bo.get_absolute_url()), "Find another table")
    with pytest.raises(Stale):
        takers.approve(ana.viewer, bo.pk)


def test_the_sheet_that_was_approved_is_the_one_that_plays(ana):
    bo = take(ana)
    other = characters.starters(None, ana.encounter.system)[0].sheet
    assert other != bo.sheet
    Character.objects.filter(pk=bo.character_id).update(sheet=other)
    takers.approve(ana.viewer, bo.pk)
    assert ana.encounter.seats.get(name="Bo").sheet == bo.sheet


def test_somebody_turned_down_is_told_and_cant_ask_again(ana):
    bo = take(ana)
    with pytest.raises(Stale, match="asked already"):
        take_with(ana, bo.character)
    takers.turn_down(ana.viewer, bo.pk)
    assert news(bo.user) == ["The host has turned Bo down."]
    page = hunts.signed_in(bo.user).get(ana.encounter.get_invite_url(), follow=True)
    assertContains(page, "turned you down")
    with pytest.raises(NotAllowed):
        take(ana, "Cy", owner=bo.user)


def test_a_request_can_be_taken_back_until_it_is_answered(ana):
    bo = take(ana)
    hunts.signed_in(bo.user).post(reverse("taker-withdraw", args=[bo.pk]))
    with pytest.raises(Stale, match="no longer waiting"):
        takers.approve(ana.viewer, bo.pk)
    again = take_with(ana, bo.character)
    takers.approve(ana.viewer, again.pk)
    with pytest.raises(Stale, match="answered already"):
        takers.withdraw(Person(bo.user), again)


def test_a_guest_waits_on_a_page_that_learns_of_the_answer(ana):
    client, response = as_guest(ana)
    poll = {"path": response.url, "headers": {"HX-Request": "true"}}
    assert "HX-Refresh" not in client.get(**poll)
    assert Client().get(response.url).status_code == 404
    takers.approve(ana.viewer, Taker.objects.get().pk)
    assert "HX-Refresh" in client.get(**poll)
    assertRedirects(client.get(response.url), ana.url("table"))


def test_nobody_asks_without_agreeing_to_a_lethal_duel():
    with pytest.raises(Refused, match="could die"):
        take(challenge("clash", approves_takers=True))
    assert not Taker.objects.exists()


def test_a_request_lapses_with_its_character_its_member_or_its_table(group):
    ana = challenge(approves_takers=True, group=group)
    bo, cy, di, ed = take(ana), take(ana, "Cy", owner=member_of(group)), take(ana), take(ana)
    characters.retire(bo.character)
    assert news(bo.user) == ["Your request has lapsed: Bo has been retired."]
    groups.remove(group.memberships.get(is_gm=True).user, group, cy.user.memberships.get().pk)
    delete_account(di.user)
    assert list(Taker.objects.waiting()) == [ed]
    delete_account(ana.user)
    assert news(ed.user) == [LAPSED]


def test_a_melee_takes_those_approved_to_their_teams_while_there_is_room():
    ana = challenge("brawl", most_seats=3, approves_takers=True)
    asking = [take(ana, name) for name in ("Bo", "Cy", "Di")]
    Taker.objects.update(side="Wolves")
    for taker in asking[:2]:
        takers.approve(ana.viewer, taker.pk)
    with pytest.raises(Stale, match="Every seat is taken"):
        takers.approve(ana.viewer, asking[2].pk)
    assert [seat.side for seat in ana.encounter.seats.all()] == ["", "Wolves", "Wolves"]


def test_a_lobby_holds_joiners_for_its_gm_and_its_link_closes_at_the_start():
    gm = hunts.prepare()
    listing.choose(gm.viewer, approves_takers=True)
    link, bo, cy = gm.encounter.get_invite_url(), hunts.guest(gm), hunts.guest(gm, "Cy")
    assert bo.get(gm.url("table")).status_code == 404
    assert news(gm.user) == ["Bo asks for a seat."]
    with pytest.raises(Refused, match="Answer those"):
        listing.choose(gm.viewer, approves_takers=False)
    takers.approve(gm.viewer, Taker.objects.get(name="Bo").pk)
    hunts.begin(gm)
    assert bo.get(gm.url("table")).status_code == 200
    assert Taker.objects.get(name="Cy").reply == "lapsed"
    assert cy.get(link).status_code == 404


def test_deleting_a_lobby_leaves_its_takers_an_answer():
    gm = hunts.prepare()
    listing.choose(gm.viewer, approves_takers=True)
    bo = hunts.guest(gm)
    preparing.delete(gm.viewer)
    assertContains(bo.get(Taker.objects.get().get_absolute_url()), "no longer open")


def test_only_so_many_wait_and_nobody_asks_without_end(ana, monkeypatch):
    monkeypatch.setattr(waiting, "MOST_WAITING", 1)
    monkeypatch.setattr(waiting, "ASKS_AN_HOUR", 1)
    character = CharacterFactory(ruleset="stamina")
    bo = take_with(ana, character)
    with pytest.raises(Refused, match="waiting for the host already"):
        take(ana, "Cy")
    takers.withdraw(Person(bo.user), bo)
    with pytest.raises(Refused, match="Too many requests"):
        take_with(ana, character)
