import re
from urllib.parse import unquote

import pytest
from django.db import IntegrityError
from django.test import Client

from tabletop.accounts.adapters import AccountAdapter
from tabletop.accounts.models import User
from tests.tabletop.accounts.visits import PASSWORD, sign_in, sign_up, who, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", ["Ana", "D'Artagnan the 3rd", "Élodie", "勇者", "अर्जुन", "a" * 30])
def test_a_name_and_a_password_are_enough(client, name):
    assert sign_up(client, name).status_code == 302
    assert who(client) == name


def test_stray_spaces_are_dropped(client):
    sign_up(client, "  Ana \N{NO-BREAK SPACE} Vey ")
    assert who(client) == "Ana Vey"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("a" * 31, "at most 30"),
        ("\N{LATIN SMALL LIGATURE FFI}" * 11, "at most 30"),
        ("<b>Ana</b>", "letters or digits"),
        ("Ana\N{ZERO WIDTH SPACE}", "letters or digits"),
        ("Ana\N{HANGUL FILLER}", "letters or digits"),
        ("Ana\N{VARIATION SELECTOR-16}", "letters or digits"),
        ("...", "letters or digits"),
        ("An\0a", "Null characters"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(client, name, reason):
    assert reason in words(sign_up(client, name))
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("first", "second"),
    [("Ana", "aNA"), ("Élodie", "éLODIE"), ("Straße", "STRASSE"), ("O'Neil", "O’Neil")],
)
def test_one_name_however_it_is_typed(client, first, second):
    sign_up(Client(), first)

    assert "already has that name" in words(sign_up(client, second))
    sign_in(client, second)
    assert who(client) == first
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=second)])


def test_a_renamed_player_is_found_by_the_new_name(ana):
    ana.username = "Åsa"
    ana.save(update_fields=["username"])
    assert User.objects.get(username__iexact="åSA") == ana


def test_a_weak_password_is_refused(client):
    assert "too common" in words(sign_up(client, "Ana", "password"))


def test_next_survives_hopping_between_the_pages(client):
    page = words(client.get("/accounts/login/?next=/join/abc/"))
    page = words(client.get(re.search(r'href="([^"]+)">Make an account', page)[1]))
    page = words(client.get(re.search(r'href="([^"]+)">Use your account', page)[1]))
    page = words(client.get(re.search(r'href="([^"]+)">Make an account', page)[1]))
    target = re.search(r'name="next" value="([^"]+)"', page)[1]

    assert "Make an account" not in page
    assert 'value="/join/abc/"' in words(sign_up(client, "Ana", "short", next=target))
    assert sign_up(client, "Ana", next=target).url == "/join/abc/"


def test_next_never_leaves_the_site(client):
    assert sign_up(client, "Ana", next="https://elsewhere.example/").url == "/"


def test_closed_sign_ups_refuse_newcomers_only(client, settings, ana):
    settings.SIGNUPS_OPEN = False

    assert "Sign-ups are closed" in words(sign_up(client, "Bo"))
    assert "Make an account" not in words(client.get("/accounts/login/"))
    sign_in(client, "Ana")
    assert list(User.objects.all()) == [ana]
    assert who(client) == "Ana"


def test_a_guild_can_sign_up_from_one_address():
    for number in range(60):
        sign_up(Client(), f"Player {number}")
    assert User.objects.count() == 60


def test_sign_ups_past_the_limit_are_told_it(settings):
    settings.SIGNUPS_PER_HOUR = 2
    settings.ACCOUNT_RATE_LIMITS = {"signup": "2/h/ip"}
    *_, third = (sign_up(Client(), name) for name in ["Ana", "Bo", "Cy"])

    assert third.status_code == 429
    assert "2 times an hour" in words(third)
    assert sign_up(Client(REMOTE_ADDR="192.0.2.7"), "Cy").status_code == 302


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("winner", "signed_in"), [(PASSWORD, "Ana"), ("another's password", "")])
def test_losing_a_race_for_a_name(client, monkeypatch, winner, signed_in):
    save_user = AccountAdapter.save_user

    def after_the_winner(*args):
        User.objects.create_user("Ana", password=winner)
        return save_user(*args)

    monkeypatch.setattr(AccountAdapter, "save_user", after_the_winner)

    response = sign_up(client, "Ana", next="/join/abc/")

    assert who(client) == signed_in
    assert unquote(response.url).endswith("/join/abc/")
    assert User.objects.count() == 1
