import re

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from encounters.messaging.mail import deliver
from encounters.models.notifications import Letter
from tests.tabletop.accounts.visits import sign_in, sign_up, who, words

pytestmark = pytest.mark.django_db

ADDRESS = "ana@example.org"


def path_in_newest(mail):
    deliver()
    return re.search(r"https://duels\.example\.org(/\S+)", mail[-1].body)[1]


def test_without_mail_the_pages_say_so_and_nothing_claims_to_be_sent(client):
    assert "sends no email" in words(client.get("/accounts/signup/"))
    sign_up(client, "Ana", email=ADDRESS)

    for page in (
        client.get("/accounts/"),
        client.post("/accounts/email/", {"email": ADDRESS, "action_send": ""}, follow=True),
        Client().post("/accounts/password/reset/", {"email": ADDRESS}, follow=True),
    ):
        assert "sends no email" in words(page)
        assert "sent to" not in words(page)
    assert not Letter.objects.exists()


def test_an_address_is_confirmed_changed_and_removed(client, mail):
    sign_up(client, "Ana", email=ADDRESS)
    client.post(path_in_newest(mail))
    assert EmailAddress.objects.get(verified=True).email == ADDRESS

    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    client.post(path_in_newest(mail))
    assert EmailAddress.objects.get(verified=True).email == "new@example.org"

    client.post("/accounts/email/", {"email": "new@example.org", "action_remove": ""})
    assert not EmailAddress.objects.exists()


def test_a_lost_password_is_reset_by_a_link_to_the_public_address(client, mail):
    sign_up(Client(), "Ana", email=ADDRESS)
    Client(HTTP_HOST="forged.example").post("/accounts/password/reset/", {"email": ADDRESS})
    deliver()
    assert "forged" not in mail[-1].subject + mail[-1].body

    form = client.get(path_in_newest(mail)).url
    client.post(form, {"password1": "a new password", "password2": "a new password"})
    sign_in(client, "Ana", "a new password")
    assert who(client) == "Ana"


def test_a_stranger_is_not_mailed(client, mail):
    client.post("/accounts/password/reset/", {"email": "nobody@example.org"})
    deliver()
    assert not mail


def test_no_request_waits_on_the_mail_server(client, mail):
    sign_up(client, "Ana", email=ADDRESS)
    Client().post("/accounts/password/reset/", {"email": ADDRESS})
    assert not mail

    deliver()
    assert [message.to for message in mail] == [[ADDRESS], [ADDRESS]]
