import re

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from encounters.actions import challenges
from encounters.models import Encounter, Seal, Seat
from tests.factories import CharacterFactory, UserFactory
from tests.tables import Player, challenge, duel, hunt

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def seen(encounter):
    return {"Tabletop-Seen": f"{encounter.revision} {encounter.length}", **HTMX}


def test_a_player_sees_their_own_choice_and_the_other_only_that_it_is_sealed():
    ana, bo = duel()
    assertContains(ana.post_choice(action=5), "You sealed <b>Heavy (5)</b>")
    page = bo.client.get(bo.url("table"))
    assertContains(page, ">Sealed<", count=1)
    assertNotContains(page, "You sealed")


def test_the_reply_to_the_last_choice_carries_only_the_new_entries():
    ana, bo = duel()
    ana.choose(action=5)
    reply = bo.post_choice(action=3, headers=seen(bo.encounter))
    assert re.findall(r'class="entry (\w+)', reply.text) == ["answered"]
    assertContains(reply, "afterbegin:#feed")


def test_a_move_reads_its_table_once():
    ana, bo = duel()
    ana.choose(action=5)
    client, url = bo.client, bo.url("choose", bo.seat.pk)
    with CaptureQueriesContext(connection) as queries:
        client.post(
            url, {"prompt": 1, "pick.action": 3}, headers={"Tabletop-Following": "1", **HTMX}
        )
    assert sum('FROM "encounters_encounter"' in query["sql"] for query in queries) == 1
    assert bo.encounter.round == 2


@pytest.mark.parametrize("gone", ["the seat", "the table"])
def test_a_move_is_not_let_in_on_the_strength_of_an_earlier_one(gone):
    ana, _ = duel()
    ana.choose(action=5)
    client, url = ana.client, ana.url("choose", ana.seat.pk)
    if gone == "the seat":  # As by another process, which this one hasn't heard of.
        Seat.objects.filter(name="Ana").update(user=UserFactory())
        Encounter.objects.update(revision=F("revision") + 1)
    else:
        ana.encounter.delete()
    assert client.post(url, {"prompt": 1, "pick.action": 3}, headers=HTMX).status_code == 404
    assert all(seal.answer.choice["action"] == 5 for seal in Seal.objects.all())


def test_a_page_that_is_up_to_date_gets_nothing():
    ana, _ = duel()
    assert ana.client.get(ana.url("table-live"), headers=seen(ana.encounter)).status_code == 204


@pytest.mark.parametrize("position", ["", "junk", "1 1", "999 999"])
def test_a_page_that_is_lost_gets_everything(position):
    ana, _ = duel()
    reply = ana.client.get(ana.url("table-live"), headers={"Tabletop-Seen": position})
    assertContains(reply, "innerHTML:#feed")


def test_a_plain_form_post_works_and_its_refusal_is_shown():
    ana, _ = duel()
    client, url = ana.client, ana.url("choose", ana.seat.pk)
    assertRedirects(client.post(url, {"prompt": 1, "pick.action": 5}), ana.url("table"))
    assertContains(client.post(url, {"prompt": 1, "pick.action": 9}, follow=True), "be 9")
    assert Seal.objects.get().answer.choice["action"] == 5


@pytest.mark.parametrize(
    ("data", "status", "why"),
    [
        ({"pick.action": 2}, 422, "which question"),
        ({"prompt": "٣", "pick.action": 2}, 422, "which question"),
        ({"prompt": 7, "pick.action": 2}, 409, "has been settled"),
        ({"prompt": 1, "pick.action": 2, "nonce": "a,b"}, 422, "nonce"),
        ({"prompt": 1, "pick.action": "[" * 5000}, 422, "on offer"),
        ({"prompt": 1, "pick.action": "9" * 200}, 422, "can't be"),
        ({"prompt": 1, "pick.action": "<b>"}, 422, "can't be"),
    ],
)
def test_a_forged_form_gets_a_plain_message(data, status, why):
    ana, _ = duel()
    reply = ana.client.post(ana.url("choose", ana.seat.pk), data, headers=HTMX)
    assertContains(reply, why, status_code=status)
    assert reply["Content-Type"].startswith("text/plain")
    assert not Seal.objects.exists()


@pytest.mark.parametrize(
    "route", ["choose", "orders", "yield", "offer-draw", "refuse-draw", "confirm", "rematch"]
)
def test_only_its_holder_acts_for_a_seat(route):
    ana, bo = duel(visibility="public", gm=UserFactory())
    url, revision = ana.url(route, ana.seat.pk), ana.encounter.revision
    for user in bo.user, ana.encounter.gm, UserFactory():
        reply = Player(ana.encounter, user).client.post(url, {"prompt": 1}, headers=HTMX)
        assertContains(reply, "You don't play Ana", status_code=403)
    assert ana.encounter.revision == revision


def test_a_page_whose_sign_in_has_expired_is_told_so(client):
    ana, _ = duel(visibility="public")
    reply = client.get(ana.url("table-live"), headers={"Tabletop-Signed-In": "yes", **HTMX})
    assertContains(reply, "no longer signed in", status_code=401)


def test_typed_text_stays_text():
    markup = "<script>{0}{who}</script>"
    ana = challenge(stakes=markup)
    character = CharacterFactory(name=markup)
    bo = Player(ana.encounter, character.owner, markup)
    challenges.accept(bo.viewer, character)
    ana.choose(action=2)
    bo.choose(action=3)
    for url in ana.url("table"), ana.url("log"), "/":
        page = ana.client.get(url)
        assertNotContains(page, markup)
        assertContains(page, "&lt;script&gt;{0}{who}&lt;/script&gt;")


def test_a_nested_choice_is_read_from_under_its_own_pick_alone():
    _, _, bo = hunt(options={"pace": "sealed"})
    data = {
        "prompt": 1,
        "pick.action": '"heal"',
        'pick.action="heal".target': '"Ana"',
        'pick.action="attack".target': '"Imp"',
    }
    bo.client.post(bo.url("choose", bo.seat.pk), data)
    choice = Seal.objects.get().answer.choice
    assert (choice["action"], choice["target"]) == ("heal", "Ana")


def test_only_players_are_asked_to_type_a_roll():
    gm, ana, _ = hunt(typed_rolls=True)
    assertContains(ana.client.get(ana.url("table")), "Enter roll")
    assertNotContains(gm.client.get(gm.url("table")), "Enter roll")


@pytest.mark.parametrize(
    ("configured", "serving_at", "browsing", "shared"),
    [
        ("", "http://192.168.1.5:8000", "127.0.0.1:8000", "http://192.168.1.5:8000"),
        ("", "http://192.168.1.5:8000", "localhost:8000", "http://192.168.1.5:8000"),
        ("", "http://192.168.1.5:8000", "den.local:8000", "http://den.local:8000"),
        ("", "http://127.0.0.1:8000", "localhost:9000", "http://localhost:9000"),
        ("https://a.example", "https://a.example", "localhost", "https://a.example"),
    ],
)
def test_an_invite_link_works_for_others(settings, configured, serving_at, browsing, shared):
    settings.CONFIGURED_URL, settings.PUBLIC_URL = configured, serving_at
    ana = challenge()
    page = ana.client.get(ana.url("table"), headers={"Host": browsing})
    assertContains(page, f'value="{shared}{ana.encounter.get_invite_url()}"')


def test_a_move_carries_a_csrf_token_unless_the_page_sends_its_own():
    ana, _ = duel()
    client = Client(enforce_csrf_checks=True)
    client.force_login(ana.user)
    url, choice = ana.url("choose", ana.seat.pk), {"prompt": 1, "pick.action": 5}
    token_in_move = re.compile(r'class="move".*\s*<input[^>]*"csrfmiddlewaretoken" value="(\w+)"')

    [token] = token_in_move.findall(client.get(ana.url("table-live")).text)
    reply = client.post(url, choice, headers=HTMX | {"X-CSRFToken": token})
    assertContains(reply, "You sealed")
    assert not token_in_move.search(reply.text)
    assert client.post(url, choice, headers=HTMX | {"X-CSRFToken": "a" * 32}).status_code == 403
