"""No page or mail is left in allauth's stock words."""

import pytest
from django.test import Client
from django.urls import reverse

from encounters.messaging.mail import deliver
from tests import scenery
from tests.tabletop.accounts.visits import sign_up

ROUTES = [name for name, path, _ in scenery.routes() if name and path.startswith("/accounts/")]


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_every_account_page_is_the_sites_own(client, ana, mail, is_signed_in):
    if is_signed_in:
        client.force_login(ana)
    drawn = set()
    for name, _, takes in scenery.routes():
        if name in ROUTES:
            response = client.get(reverse(name, args=["1"] * len(takes)))
            drawn |= {template.origin.name for template in response.templates}
    assert any(path.endswith("email_confirm.html") for path in drawn)
    assert not [path for path in drawn if "/allauth/templates/" in path]


def test_mail_says_whose_account_it_is_about(db, mail):
    sign_up(Client(), "O'Hara", email="ohara@example.org")
    Client().post(reverse("account_reset_password"), {"email": "ohara@example.org"})
    deliver()
    confirmation, reset = mail
    assert confirmation.subject == "[Tabletop] Confirm your address"
    assert confirmation.body.startswith("O'Hara gave this address")
    assert reset.subject == "[Tabletop] Reset your password"
    assert "the password of O'Hara" in reset.body
    assert reset.body.endswith("\n\nTabletop, https://duels.example.org")


def test_asking_for_the_password_again_is_as_plain_as_signing_in(admin_client):
    field = admin_client.get("/accounts/reauthenticate/").context["form"]["password"]
    assert ("placeholder" in str(field), field.help_text) == (False, "")
