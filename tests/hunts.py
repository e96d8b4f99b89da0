"""Hunts for tests, prepared and joined through the real pages."""

from django.test import Client
from django.urls import reverse

from encounters.models.hunts import Hunt, Monster
from tests.factories import UserFactory
from tests.tables import Player

IMP = {"pick": "ready:Cinder Imp"}


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def panel_url(page, *args):
    return reverse(f"gm:encounters_{page}", args=args)


def monster(owner, **fields):
    sheet = {"role": "monster", "base_hp": 731, "hp_per_hunter": 2}
    return Monster.objects.create(owner=owner, **{"name": "Grendel", "sheet": sheet, **fields})


def hunt_form(monsters=(IMP,), interrupts=(), **fields):
    """What the panel's form posts. A row that is saved already has an `id`."""
    data = {"title": "Hunt night", "visibility": "private", **fields}
    for prefix, rows in (("quarries", monsters), ("interrupts", interrupts)):
        data[f"{prefix}-TOTAL_FORMS"] = len(rows)
        data[f"{prefix}-INITIAL_FORMS"] = sum("id" in row for row in rows)
        for number, row in enumerate(rows):
            data |= {f"{prefix}-{number}-{key}": value for key, value in row.items()}
    return data


def prepare(user=None, **form):
    """The GM of a new hunt, in its lobby."""
    user = user or UserFactory()
    response = signed_in(user).post(panel_url("hunt_add"), hunt_form(**form))
    assert response.status_code == 302, response.context["errors"]
    return Player(Hunt.objects.latest("pk"), user)


def guest(gm, name="Bo", role="healer"):
    client = Client()
    response = client.post(gm.encounter.get_invite_url(), {"name": name, "role": role})
    assert response.status_code == 302
    return client


def press(gm, route, *args, client=None, **data):
    return (client or gm.client).post(gm.url(route, *args), data, headers={"HX-Request": "true"})


def begin(gm):
    assert press(gm, "lobby-start").status_code == 200
