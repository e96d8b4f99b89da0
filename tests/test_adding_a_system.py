"""The manual's sixth system, registered as it stands there and played over HTTP."""

import re
import sys
from pathlib import Path
from types import ModuleType
from unittest import mock

import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains

from encounters.models import Character, Encounter
from rulesets import registry
from tests.factories import UserFactory
from tests.rulesets.conformance import test_conformance as conformance
from tests.tables import Player, loaded_dice

MANUAL = Path(__file__).parents[1] / "docs" / "adding-a-system.md"
[CODE] = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)


@pytest.fixture
def standoff(monkeypatch):
    module = ModuleType("standoff")
    monkeypatch.setitem(sys.modules, "standoff", module)
    exec(CODE, vars(module))
    with mock.patch.dict(registry.SYSTEMS):  # A reader of the manual may have registered it too.
        registry.register(module.Standoff())
        yield registry.SYSTEMS["standoff"]


def test_it_is_under_80_lines():
    assert len(CODE.splitlines()) < 80


def test_it_passes_the_conformance_suite(standoff):
    tests = [test for name, test in vars(conformance).items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test(standoff)


def test_it_is_played_from_sheet_to_log(db, standoff):
    users, clients = UserFactory.create_batch(2), [Client(), Client()]
    for user, client in zip(users, clients, strict=True):
        client.force_login(user)
    assertContains(clients[0].get(reverse("rules", args=["standoff"])), "Grit")

    sheet = reverse("character-new", args=["standoff"])
    assertContains(clients[0].get(sheet), "Your HP.")
    clients[0].post(sheet, {"name": "Ana", "colour": "teal", "sheet-grit": 12})
    terms = {"character": Character.objects.get().pk, "options-die": 6}
    clients[0].post(reverse("challenge-new", args=["standoff"]), terms)
    encounter = Encounter.objects.get()
    clients[1].post(encounter.get_invite_url(), {"character": "starter:The Stranger"})

    ana, stranger = Player(encounter, users[0], "Ana"), Player(encounter, users[1], "The Stranger")
    with loaded_dice(2, 5, 1):
        ana.post_choice(move="aim")
        stranger.post_choice(move="fire")
        assertContains(clients[0].get(ana.url("table")), "already aimed")
        ana.post_choice(move="fire")
        stranger.post_choice(move="fire")
    assert (ana.hp, stranger.hp, ana.encounter.verdict) == (9, 0, "Ana wins")
    assertContains(clients[1].get(ana.url("log")), "fires for 15.")
