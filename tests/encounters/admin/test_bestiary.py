import pytest
from pytest_django.asserts import assertContains

from encounters.actions import bestiary
from encounters.models import Group
from encounters.models.hunts import Monster
from rulesets.systems.hunt import BESTIARY
from tests.factories import UserFactory
from tests.hunts import monster, panel_url, prepare, signed_in

pytestmark = pytest.mark.django_db


def test_a_monster_is_made_from_its_form():
    client = signed_in(UserFactory())
    form = {"name": "Ogre", "sheet-base_hp": 0, "sheet-debuffs": ["bleed"]}
    assert "needs some base HP" in client.post(panel_url("monster_add"), form).text
    client.post(panel_url("monster_add"), form | {"sheet-base_hp": 9, "sheet-windows-damage-2": 7})
    ogre = Monster.objects.get()
    sheet = ogre.system.read_sheet(ogre.sheet)
    assert (sheet.base_hp, sheet.debuffs, sheet.windows.damage) == (9, ("bleed",), (1, 2, 7))


def test_a_ready_made_monster_is_copied_in_one_click_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(bestiary, "MOST_MONSTERS", 2)
    client, pick = signed_in(UserFactory()), {"monster": "ready:Barrow Wyrm"}
    statuses = [client.post(panel_url("monster_copy"), pick).status_code for _ in range(3)]
    assert statuses == [302, 302, 422]
    assert [m.name for m in Monster.objects.all()] == ["Barrow Wyrm", "Barrow Wyrm 2"]
    assert Monster.objects.first().read_sheet() == BESTIARY["Barrow Wyrm"][0]


def test_a_groups_gms_use_and_copy_a_shared_monster_but_cannot_change_it():
    owner, other, group = UserFactory(), UserFactory(), Group.objects.create(name="Guild")
    for user in owner, other:
        group.memberships.create(user=user, is_gm=True)
    beast, client = monster(owner, group=group, notes="Fears bells"), signed_in(other)
    page, form = panel_url("monster_change", beast.pk), {"name": "Grendel", "sheet-base_hp": 5}

    assert "Fears bells" in client.get(page).text
    assert client.post(page, form).status_code == 403
    assert client.post(panel_url("monster_delete", beast.pk), {"post": "yes"}).status_code == 403
    client.post(panel_url("monster_copy"), {"monster": beast.pk})
    assert (other.monsters.get().sheet, other.monsters.get().group) == (beast.sheet, None)

    theirs = prepare(other, title="Their night", monsters=[{"pick": beast.pk}])
    own = prepare(owner, monsters=[{"pick": beast.pk}])
    assert "Their night" not in own.client.get(panel_url("monster_delete", beast.pk)).text
    own.client.post(page, form)
    assert [gm.encounter.quarries.get().hp_against(0) for gm in (own, theirs)] == [5, 731]
    assert client.get(page).status_code == 404  # That form shared it with nobody.


def test_a_full_bestiary_gives_the_form_back(monkeypatch):
    monkeypatch.setattr(bestiary, "MOST_MONSTERS", 0)
    form = {"name": "Ogre", "notes": "An evening of notes", "sheet-base_hp": 9}
    page = signed_in(UserFactory()).post(panel_url("monster_add"), form)
    for words in "A bestiary holds 0 monsters.", "An evening of notes</textarea>":
        assertContains(page, words, status_code=422)
