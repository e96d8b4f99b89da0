from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import reverse

from encounters.actions import rulebooks as keeping
from encounters.models import StoredRulebook
from tests.factories import PASSWORD, UserFactory

from .test_starting import EXAMPLE, made

pytestmark = pytest.mark.django_db

URL = "/rulebooks/new/"


def test_it_shows_the_rules_as_they_answer_and_keeps_nothing(client):
    client.force_login(UserFactory())
    assert "At 5 you are out" in client.get(URL).text
    preview = client.post(URL, EXAMPLE | {"preview": 1}, headers={"HX-Request": "true"})
    assert "a d20 + your rank" in preview.text
    assert "At 7 you are out" in client.post(URL, {"hits": 7, "preview": ""}).text
    assert not StoredRulebook.objects.exists()


def test_a_visitors_answers_survive_signing_up(client):
    to_sign_up = client.post(URL, EXAMPLE | {"name": "Owls & Ale"}).url
    [back] = parse_qs(urlsplit(to_sign_up).query)["next"]
    fields = {"username": "Wren", "password1": PASSWORD, "next": back}
    page = client.post(reverse("account_signup"), fields, follow=True)
    assert "Your answers are as you left them" in page.text
    page = client.post(URL, page.context["form"].data, follow=True)
    for button in "Challenge someone", "Try it against a bot", "Change the rules":
        assert button in page.text
    rulebook = StoredRulebook.objects.get()
    assert (rulebook.name, rulebook.latest, str(rulebook.owner)) == ("Owls & Ale", 1, "Wren")
    assert rulebook.current.digest == made(**EXAMPLE, name="Owls & Ale").digest


def test_a_refusal_keeps_the_answers(client, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_RULEBOOKS", 0)
    client.force_login(UserFactory())
    page = client.post(URL, EXAMPLE)
    assert "Delete one first" in page.text
    assert 'value="d20 + rank"' in page.text
