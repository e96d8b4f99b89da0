import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from encounters.models import Encounter, Entry, Seat
from encounters.prepared import Prepared, number, text
from tests.tables import duel, hunt

pytestmark = pytest.mark.django_db


def contents(instance):
    fields = {name: value for name, value in vars(instance).items() if name != "_state"}
    related = {name: r and contents(r) for name, r in instance._state.fields_cache.items()}
    return fields, related, instance._state.adding, instance._state.db


@pytest.mark.parametrize(
    "build",
    [
        lambda pk: Encounter.objects.filter(pk=pk).select_for_update(),
        lambda pk: Seat.objects.filter(encounter=pk).select_related("user", "character"),
        lambda pk: (
            Entry.objects.filter(encounter=pk)
            .readable()
            .select_related("actor", "post")
            .defer("checkpoint")
            .order_by("-sequence")[:5]
        ),
    ],
)
def test_it_gives_what_the_orm_gives(build):
    prepared = Prepared(lambda: build(number("pk")))
    for player in duel()[0], hunt()[0]:
        expected = [contents(instance) for instance in build(player.pk)]
        assert [contents(instance) for instance in prepared(pk=player.pk)] == expected != []


def test_an_argument_stays_text():
    ana, _ = duel()
    by_code = Prepared(lambda: Encounter.objects.filter(code=text("code")))
    assert by_code.first(code=ana.encounter.code) == ana.encounter
    assert by_code.first(code="' OR '' = '") is None


@pytest.mark.parametrize("ending", ["expired", "locked"])
def test_a_sign_in_still_ends(ending):
    ana, _ = duel()
    client = ana.client
    assert client.get(ana.url("table")).status_code == 200
    if ending == "expired":
        Session.objects.update(expire_date=timezone.now())
    else:
        type(ana.user).objects.update(is_active=False)
    assert client.get(ana.url("table")).status_code == 404
