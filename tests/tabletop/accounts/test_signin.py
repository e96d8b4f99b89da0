from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from tests.tabletop.accounts.visits import PASSWORD, sign_in, who, words

pytestmark = pytest.mark.django_db


def test_in_and_out(client, ana):
    sign_in(client, "ana")
    client.get("/accounts/logout/")
    assert who(client) == "Ana"

    client.post("/accounts/logout/")
    assert who(client) == ""


def test_five_wrong_passwords_cost_five_minutes(client, ana):
    for number, name in enumerate(["Ana", "ana", "ANA", "Ａna", "Ana "]):
        stranger = Client(REMOTE_ADDR=f"192.0.2.{number}", HTTP_HOST=f"host{number}.example")
        assert "don't match" in words(sign_in(stranger, name, "a guess"))

    assert "Wait five minutes" in words(sign_in(client, "Ana"))
    with time_machine.travel(timezone.now() + timedelta(minutes=5, seconds=2)):
        sign_in(client, "Ana")
        assert who(client) == "Ana"


def test_changing_the_password_needs_the_old_one_and_signs_out_other_browsers(client, ana):
    other = Client()
    other.force_login(ana)
    client.force_login(ana)
    new = {"password1": "a better password", "password2": "a better password"}

    client.post("/accounts/password/change/", new | {"oldpassword": "a guess"})
    assert who(other) == "Ana"
    response = client.post("/accounts/password/change/", new | {"oldpassword": PASSWORD})

    assert response.url == "/accounts/"
    assert (who(client), who(other)) == ("Ana", "")
    sign_in(other, "Ana", "a better password")
    assert who(other) == "Ana"


def test_an_expired_sign_in_redirects_a_page_but_not_a_fragment(client):
    assert client.get("/accounts/").url == "/accounts/login/?next=/accounts/"

    response = client.get("/accounts/", headers={"HX-Request": "true"})
    assert response.status_code == 401
    assert "Sign in again" in words(response)
