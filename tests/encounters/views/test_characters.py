import io
from base64 import b64encode

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image
from pytest_django.asserts import assertContains

from encounters.actions import characters
from encounters.models import Character
from encounters.templatetags.tabletop import portrait_url
from rulesets.registry import SYSTEMS
from tests.factories import CharacterFactory, UserFactory

pytestmark = pytest.mark.django_db

NEW = reverse("character-new", args=["parity"])
ANA = {"name": "Ana", "colour": "teal", "sheet-hp": 30}


@pytest.fixture(autouse=True)
def user(client):
    user = UserFactory()
    client.force_login(user)
    return user


def picture(kind="JPEG", mode="RGB"):
    exif, saved = Image.Exif(), io.BytesIO()
    exif[0x010F] = "A telltale camera"
    Image.new(mode, (640, 480)).save(saved, kind, exif=exif)
    return SimpleUploadedFile("me.jpg", saved.getvalue())


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_starter_is_one_click_and_can_be_edited(client, system):
    assert client.get(reverse("character-new", args=[system.key])).status_code == 200
    for name, sheet in system.starters.items():
        page = client.post(reverse("starter", args=[system.key]), {"name": name}, follow=True)
        character = page.context["character"]
        assert character.read_sheet() == sheet
        assertContains(client.get(reverse("character-edit", args=[character.pk])), "Save")


def test_a_character_is_made_copied_retired_and_brought_back(client):
    client.post(NEW, ANA)
    ana = Character.objects.get()
    client.post(reverse("character-copy", args=[ana.pk]))
    client.post(reverse("character-retire", args=[ana.pk]))
    assert [(c.name, c.sheet) for c in Character.objects.able_to_fight()] == [("Ana 2", {"hp": 30})]
    client.post(reverse("character-retire", args=[ana.pk]), {"bring_back": ""})
    assert Character.objects.able_to_fight().count() == 2


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"sheet-hp": 201}, "200"),
        ({"name": "x" * 41}, "at most 40"),
        ({"name": "a\nb"}, "one line"),
    ],
)
def test_a_bad_sheet_says_why(client, data, why):
    assertContains(client.post(NEW, ANA | data), why)
    assert not Character.objects.exists()


def test_figures_follow_the_sheet(client):
    assertContains(client.post(reverse("figures", args=["parity"]), ANA), "d15")


@pytest.mark.parametrize(
    "route", ["character", "character-edit", "character-copy", "character-retire"]
)
def test_anothers_character_is_not_found(client, route):
    url = reverse(route, args=[CharacterFactory().pk])
    assert {client.get(url).status_code, client.post(url).status_code} <= {404, 405}


@pytest.mark.parametrize("onward", ["//elsewhere.example", "https://elsewhere.example", "home"])
def test_saving_never_leads_off_the_site(client, onward):
    assert client.post(f"{NEW}?next={onward}", ANA).url.startswith("/characters/")


@pytest.mark.parametrize(
    ("kind", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "P"), ("WEBP", "RGBA")]
)
def test_a_portrait_is_resized_and_stripped(client, kind, mode):
    client.post(NEW, ANA | {"picture": picture(kind, mode)})
    served = client.get(portrait_url(Character.objects.get())).getvalue()
    assert Image.open(io.BytesIO(served)).size == (192, 192)
    assert b"telltale" not in served


def test_a_portrait_goes_when_its_last_character_drops_it(
    client, django_capture_on_commit_callbacks
):
    client.post(NEW, ANA | {"picture": picture()})
    ana = Character.objects.get()
    client.post(reverse("character-copy", args=[ana.pk]))
    for character, is_kept in zip(Character.objects.all(), [True, False], strict=True):
        with django_capture_on_commit_callbacks(execute=True):
            edit = reverse("character-edit", args=[character.pk])
            client.post(edit, ANA | {"remove_picture": "on"})
        assert default_storage.exists(ana.portrait.name) is is_kept
    assert client.get(portrait_url(ana)).status_code == 404


def test_a_portrait_outlasts_a_form_that_comes_back_with_errors(client):
    def held(page):
        return {"held_picture": page.context["form"]["held_picture"].value()}

    first = client.post(NEW, ANA | {"sheet-hp": 201, "picture": picture()})
    assertContains(first, held(first)["held_picture"])
    second = client.post(NEW, ANA | {"name": "", **held(first)})
    assertContains(second, "The picture that you chose is kept")
    client.post(NEW, ANA | held(second))
    assert Image.open(Character.objects.get().portrait).size == (192, 192)


def test_removing_the_portrait_drops_a_held_one_too(client):
    client.post(NEW, ANA | {"picture": picture()})
    url = reverse("character-edit", args=[Character.objects.get().pk])
    held = b64encode(picture().read()).decode()
    client.post(url, ANA | {"held_picture": held, "remove_picture": "on"})
    assert not Character.objects.get().portrait


def test_a_held_portrait_is_checked_like_an_upload(client):
    page = client.post(NEW, ANA | {"held_picture": b64encode(b"<svg onload='x'/>").decode()})
    assertContains(page, "Save it as one of those")
    assert not Character.objects.exists()


def test_a_full_account_gets_its_form_back(client, user, monkeypatch):
    monkeypatch.setattr(characters, "MOST_CHARACTERS", 1)
    CharacterFactory(owner=user)
    page = client.post(NEW, ANA)
    assertContains(page, "An account can have 1 characters")
    assertContains(page, 'value="Ana"')
    starter = f"starter:{next(iter(SYSTEMS['stamina'].starters))}"
    page = client.post(reverse("challenge-new", args=["stamina"]), {"character": starter})
    assertContains(page, "An account can have 1 characters")


def test_unticking_npc_makes_a_players_character_again(client):
    client.post(reverse("character-new", args=["cinematic"]), ANA | {"sheet-npc": "on"})
    ana = Character.objects.get(is_npc=True)
    client.post(reverse("character-edit", args=[ana.pk]), ANA)
    assert not Character.objects.get().needs_gm


def test_an_npc_whose_system_has_no_such_box_stays_one(client, user):
    npc = CharacterFactory(owner=user, ruleset="parity", is_npc=True)
    client.post(reverse("character-edit", args=[npc.pk]), ANA)
    assert Character.objects.get(name="Ana").is_npc
