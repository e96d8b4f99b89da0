import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertRedirects

from encounters.actions import challenges
from encounters.models import Character, Encounter
from rulesets.registry import SYSTEMS
from tests.factories import CharacterFactory, UserFactory
from tests.tables import challenge

pytestmark = pytest.mark.django_db

NEW = reverse("challenge-new", args=["stamina"])
STARTER = f"starter:{next(iter(SYSTEMS['stamina'].starters))}"


@pytest.fixture
def user(client):
    user = UserFactory(username="Cy")
    client.force_login(user)
    return user


def test_a_challenge_keeps_its_terms_and_takes_the_starter(client, user):
    bo = UserFactory(username="Bo")
    data = {"character": STARTER, "opponent": "bO", "options-osr": "on", "time_limit": "0:00:30"}
    reply = client.post(NEW, data)
    encounter = Encounter.objects.get()
    assertRedirects(reply, encounter.get_absolute_url())
    assert (encounter.invited, encounter.options["osr"]) == (bo, True)
    assert encounter.time_limit.total_seconds() == 30
    assert Character.objects.get().owner == user


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"opponent": "Nobody"}, "Nobody here is called"),
        ({"opponent": "Cy"}, "challenge yourself"),
        ({"referee": "Cy"}, "only an NPC"),
        ({"stakes": "x" * 301}, "at most 300"),
        ({"stakes": "a\u202eb"}, "ordinary text"),
        ({"character": "999"}, "valid choice"),
    ],
)
def test_a_bad_challenge_says_why_and_keeps_what_was_typed(client, user, data, why):
    reply = client.post(NEW, {"character": STARTER, "options-osr": "on", **data})
    assertContains(reply, why)
    assert reply.context["rules"].options["osr"].value()
    assert (Encounter.objects.count(), Character.objects.count()) == (0, 0)


def test_a_link_can_fill_the_options_in(client, user):
    assert client.get(NEW, {"options": '{"osr": true}'}).context["rules"].options["osr"].value()
    assertContains(client.get(NEW, {"options": '{"ors": 1}'}), "osr", status_code=422)


def test_a_stranger_sees_the_terms_and_comes_back_after_signing_up(client):
    url = challenge(stakes="A horse", needs_account=True).encounter.get_invite_url()
    assertContains(client.get(url), "A horse")
    client.post(url, {"character": STARTER})
    assert Encounter.objects.get().is_open
    signup = {"username": "Bo", "password1": "correct horse battery", "next": url}
    assertRedirects(client.post(reverse("account_signup"), signup), url)


def test_a_challenge_by_name_is_hidden_from_everyone_else(client):
    encounter = challenge(invited=UserFactory()).encounter
    assert client.get(encounter.get_invite_url()).status_code == 302
    client.force_login(UserFactory())
    assert client.get(encounter.get_invite_url()).status_code == 404
    assert client.post(reverse("challenge-decline", args=[encounter.invite_key])).status_code == 404


def test_nobody_accepts_with_anothers_character(client, user):
    ana = challenge()
    reply = client.post(ana.encounter.get_invite_url(), {"character": CharacterFactory().pk})
    assertContains(reply, "valid choice")


def test_a_withdrawn_challenge_says_so(client):
    ana = challenge()
    challenges.call_off(ana.viewer)
    assertContains(client.get(ana.encounter.get_invite_url()), "closed", status_code=410)


def test_the_tables_own_address_leads_the_named_player_to_the_invitation(client, user):
    mine, anothers = challenge(invited=user), challenge(invited=UserFactory())
    assertRedirects(client.get(mine.url("table")), mine.encounter.get_invite_url())
    assert client.get(anothers.url("table")).status_code == 404


def test_the_second_newcomer_starts_on_another_starter(client, user):
    client.post(NEW, {"character": STARTER})
    client.force_login(UserFactory())
    form = client.get(Encounter.objects.get().get_invite_url()).context["form"]
    assert form["character"].value() in set(form.characters) - {STARTER}
