from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from encounters.actions import trials
from encounters.models import Character, Encounter, Entry, Holder, Post
from rulesets.registry import SYSTEMS
from tests import tables
from tests.factories import CharacterFactory
from tests.tabletop.accounts.visits import sign_in, sign_up

pytestmark = pytest.mark.django_db

DUELS = [key for key, system in SYSTEMS.items() if system.is_duel]


def begin(client, **data):
    response = client.post(reverse("trial"), data)
    encounter = Encounter.objects.latest("pk")
    assert response.url == encounter.get_absolute_url()
    return encounter


def test_one_click_seats_a_stranger_opposite_the_expert(client):
    encounter = begin(client)
    guest, bot = encounter.seats.all()
    assert (encounter.ruleset, encounter.is_trial, encounter.is_running) == ("stamina", True, True)
    assert encounter.title == "Tam Halfpenny vs Isaude Varr"
    assert (guest.holder, guest.is_awaited) == (Holder.GUEST, True)
    assert (bot.holder, bot.bot, bot.is_awaited) == (Holder.BOT, "easy", False)
    assert "Your move" in client.get(encounter.get_absolute_url()).text
    assert Client().get(encounter.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("ruleset", DUELS)
def test_every_duel_can_be_sparred(client, ruleset):
    assert "Begin the duel" in client.get(reverse("sparring"), {"ruleset": ruleset}).text
    encounter = begin(client, ruleset=ruleset, bot="random")
    assert (encounter.ruleset, encounter.is_running) == (ruleset, True)
    assert encounter.seats.last().bot == "random"


def test_sparring_leaves_a_character_as_it_was(client):
    ana = CharacterFactory(name="Ana", sheet={"hp": 1})
    client.force_login(ana.owner)
    encounter = begin(client, character=ana.pk)
    player = tables.Player(encounter, ana.owner, "Ana")
    tables.play_out(player)
    assert (player.seat.sheet, player.encounter.is_finished) == ({"hp": 1}, True)
    assert not encounter.is_trial
    assert not ana.seats.exists()
    assert list(Character.objects.all()) == [ana]


def test_bad_requests_open_no_table(client):
    theirs = CharacterFactory()
    for data, status in [
        ({"character": theirs.pk}, 422),
        ({"rival": theirs.pk}, 422),
        ({"bot": "oracle"}, 422),
        ({"ruleset": "hunt"}, 404),
        ({"ruleset": "chess"}, 404),
    ]:
        assert client.post(reverse("trial"), data).status_code == status
    assert not Encounter.objects.exists()


def test_guests_at_one_address_share_a_limit(monkeypatch):
    monkeypatch.setattr(trials, "TRIALS_AN_HOUR", 1)
    begin(Client())
    assert Client().post(reverse("trial")).status_code == 429
    begin(Client(REMOTE_ADDR="192.0.2.7"))


def test_only_idle_unclaimed_tables_are_cleared_away(client):
    idle, claimed, fresh = (begin(client) for _ in range(3))
    post = Post.objects.create(encounter=idle, speaker="Ana", text="En garde.")
    Entry.objects.filter(encounter=idle, sequence=2).update(post=post)
    long_ago = timezone.now() - trials.KEPT_FOR - timedelta(seconds=1)
    Encounter.objects.filter(pk=idle.pk).update(updated_at=long_ago, rematch=fresh)
    Encounter.objects.filter(pk=claimed.pk).update(
        updated_at=long_ago, is_trial=False, rematch=idle
    )
    trials.clear_away()
    assert set(Encounter.objects.all()) == {claimed, fresh}
    assert not Post.objects.exists()


@pytest.mark.parametrize("has_an_account", [False, True])
def test_a_trial_stays_with_the_account_that_its_guest_signs_in_to(client, has_an_account):
    if has_an_account:
        sign_up(Client(), "Mira")
    encounter = begin(client)
    (sign_in if has_an_account else sign_up)(client, "Mira")
    client.post(reverse("account_logout"))
    sign_in(client, "Mira")
    assert encounter.get_absolute_url() in client.get("/").text
    assert not Encounter.objects.get().is_trial


def test_signing_up_keeps_a_guests_seat_in_a_hunt_too(client):
    begin(client)
    gm, ana, _ = tables.hunt()
    key = client.session["guest_key"]
    gm.encounter.seats.filter(name="Ana").update(holder=Holder.GUEST, user=None, guest_key=key)
    sign_up(client, "Mira")
    assert ana.seat.user.username == "Mira"
