import pytest

from tests import tables
from tests.tabletop.accounts.visits import PASSWORD, sign_in, who, words

pytestmark = pytest.mark.django_db

USERS = "/admin/accounts/user/"


def test_only_staff_get_in_and_by_the_players_sign_in_page(client, ana):
    assert client.get(USERS, follow=True).request["PATH_INFO"] == "/accounts/login/"
    client.force_login(ana)
    assert client.get(USERS, follow=True).status_code == 403


def test_the_operator_makes_an_account_but_no_second_of_one_name(admin_client, client):
    passwords = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    assert admin_client.post(f"{USERS}add/", {"username": "Élo"} | passwords).status_code == 302
    assert admin_client.post(f"{USERS}add/", {"username": "éLO"} | passwords).status_code == 200

    sign_in(client, "Élo")
    assert who(client) == "Élo"
    assert "Élo</a>" in words(admin_client.get(USERS, {"q": "élo"}))


def test_the_operator_locks_an_account(admin_client, client, ana):
    client.force_login(ana)
    change = f"{USERS}{ana.pk}/change/"

    assert "already has that name" in words(admin_client.post(change, {"username": "ADMIN"}))
    admin_client.post(change, {"username": "Ana"})
    assert who(client) == ""


@pytest.mark.parametrize("in_bulk", [False, True])
def test_an_account_that_the_operator_deletes_yields_its_seats(admin_client, in_bulk):
    ana, bo = tables.duel()
    url, data = f"{USERS}{ana.user.pk}/delete/", {}
    if in_bulk:
        url, data = USERS, {"action": "delete_selected", "_selected_action": ana.user.pk}

    assert str(ana.user) in words(admin_client.post(url, data) if data else admin_client.get(url))
    admin_client.post(url, data | {"post": "yes"})

    assert (bo.encounter.verdict, ana.seat.user) == ("Bo wins", None)
