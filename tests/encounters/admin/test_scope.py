"""Nobody reaches another GM's things, by any page of the panel."""

import re

import pytest
from django.contrib.contenttypes.models import ContentType
from django.forms import model_to_dict

from encounters.admin.site import panel
from encounters.models import Character, Group
from encounters.models.hunts import Arena, Hunt, Monster, PreparedInterrupt, Quarry
from tests.factories import CharacterFactory, UserFactory
from tests.hunts import hunt_form, monster, panel_url, prepare, signed_in

pytestmark = pytest.mark.django_db

SECTIONS = [model._meta.model_name for model in panel._registry]


@pytest.fixture
def things():
    owner = UserFactory(username="hushowner")
    group = Group.objects.create(name="Hush guild")
    group.memberships.create(user=owner, is_gm=True)
    beast = monster(owner, name="Hush beast", notes="Hush notes", group=group)
    gm = prepare(
        owner,
        title="Hush night",
        monsters=[{"pick": beast.pk}],
        interrupts=[{"announcement": "Hush now", "round": 2}],
    )
    return {
        "hunt": gm.encounter,
        "monster": beast,
        "npc": CharacterFactory(owner=owner, name="Hush knight", is_npc=True),
        "arena": Arena.objects.create(owner=owner, name="Hush pit"),
    }


@pytest.fixture(params=["second GM", "player"])
def outsider(request, things):
    """The second GM is the site's operator too, which counts for nothing in the panel."""
    is_operator = request.param == "second GM"
    user = UserFactory(is_staff=is_operator, is_superuser=is_operator)
    client = signed_in(user)
    if request.param == "player":
        things["monster"].group.memberships.create(user=user)
        client.post(things["hunt"].get_invite_url(), {"character": "Oru Stonehide:tank"})
        assert things["hunt"].seats.get().user == user
    prepare(user)
    return client


def everything():
    models = (Hunt, Monster, Arena, Character, Quarry, PreparedInterrupt)
    return [model_to_dict(row) for model in models for row in model.objects.all()]


def test_no_list_search_or_form_shows_them(outsider):
    pages = ["/gm/", panel_url("hunt_changelist") + "?stage=open"]
    for section in SECTIONS:
        listing = panel_url(f"{section}_changelist")
        pages += [listing, f"{listing}?q=ush", f"{listing}?_popup=1&_facets=1&all="]
        pages += [panel_url(f"{section}_add") + "?system=stamina"]
    for page in pages:
        response = outsider.get(page)
        assert response.status_code == 200, page
        # A member may know the name of their own group.
        words = re.sub(r'value="\w{64}"', "", response.text)  # A random token can spell anything.
        assert "hush" not in words.lower().replace("hush guild", ""), page


def test_no_direct_address_reaches_them(things, outsider):
    before, hunt = everything(), things["hunt"]
    pages = [panel_url("hunt_team", hunt.pk)] + [
        panel_url(f"{section}_{page}", things[section].pk)
        for section in SECTIONS
        for page in ("change", "delete", "history")
    ]
    buttons = [
        panel_url("hunt_copy", hunt.pk),
        panel_url("hunt_remove_co_gm", hunt.pk, hunt.gm_id),
        panel_url("npc_copy", things["npc"].pk),
        panel_url("monster_copy"),
        panel_url("monster_hunt"),
    ]
    data = hunt_form(post="yes", name="Mine", monster=things["monster"].pk, heir="hushowner")
    assert {outsider.get(page).status_code for page in pages} == {404}
    assert {outsider.post(page, data).status_code for page in pages + buttons} == {404}
    for section in SECTIONS:
        action = {"action": "delete_selected", "_selected_action": things[section].pk, "post": "1"}
        outsider.post(panel_url(f"{section}_changelist"), action)
    assert everything() == before


def test_the_stock_lookups_are_not_there(things, outsider):
    kind = ContentType.objects.get_for_model(things["hunt"]).pk
    for page in (
        f"/gm/r/{kind}/{things['hunt'].pk}/",
        "/gm/autocomplete/?app_label=encounters&model_name=quarry&field_name=monster",
    ):
        assert outsider.get(page).status_code == 404


def test_a_form_cannot_borrow_them(things):
    gm, theirs = prepare(), things["hunt"].quarries.get()
    Group.objects.create(name="Own guild").memberships.create(user=gm.user)
    page, own = panel_url("hunt_change", gm.pk), {"id": gm.encounter.quarries.get().pk}
    before = everything()
    for form in (
        hunt_form([own | {"pick": things["monster"].pk}]),
        hunt_form([own | {"pick": "kept"}], group=things["monster"].group_id),
        hunt_form([own | {"pick": "kept"}, {"id": theirs.pk, "pick": "kept"}]),
        hunt_form([own | {"pick": "kept"}, {"id": theirs.pk, "pick": "ready:Squall Roc"}]),
    ):
        assert "Hush" not in gm.client.post(page, form).text
        assert everything() == before
    gm.client.post(page, hunt_form([own | {"pick": "kept"}, {"id": theirs.pk, "DELETE": "on"}]))
    assert things["hunt"].quarries.get() == theirs


@pytest.mark.parametrize("query", ["secret__startswith=a", "fight__contains=a", "gm__id=1"])
def test_even_the_owner_cannot_filter_on_a_column(things, query):
    response = signed_in(things["hunt"].gm).get(f"{panel_url('hunt_changelist')}?{query}")
    assert response.status_code == 400


def test_the_owner_reaches_every_page(things):
    client = signed_in(things["hunt"].gm)
    for section in SECTIONS:
        pages = [panel_url(f"{section}_changelist") + "?q=ush"]
        pages += [
            panel_url(f"{section}_{page}", things[section].pk)
            for page in ("change", "delete", "history")
        ]
        for page in pages:
            assert str(things[section]) in client.get(page).text, page


def test_the_signed_out_go_to_the_usual_sign_in(client):
    assert client.get("/gm/hunts/").url == "/accounts/login/?next=/gm/hunts/"
