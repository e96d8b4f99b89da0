from contextlib import closing

import pytest
from django.contrib.sessions.models import Session
from django.db import IntegrityError, close_old_connections, connection, transaction
from django.utils import timezone

from encounters import quick_sql
from encounters.models import Encounter, Entry, Seat
from encounters.quick_sql import Prepared, number, text
from tests.tables import duel, hunt

pytestmark = pytest.mark.django_db


def contents(instance):
    fields = {name: (type(v), v) for name, v in vars(instance).items() if name != "_state"}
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
    read = Prepared(lambda: build(number("pk")))
    for player in duel()[0], hunt()[0]:
        expected = [contents(instance) for instance in build(player.pk)]
        assert [contents(instance) for instance in read(pk=player.pk)] == expected != []


@pytest.mark.parametrize("count", [0, 1, 3, 600])
def test_rows_in_bulk_are_the_orms(count):
    rows = [Session(f"key{n}", "", timezone.now()) for n in range(700)]
    keys = [row.pk for row in Session.objects.bulk_create(rows)[:count]] + ["gone"] * bool(count)
    found = quick_sql.in_bulk(Session, keys, "expire_date")
    expected = Session.objects.only("expire_date").in_bulk(keys)
    assert len(found) == count
    assert all(contents(found[key]) == contents(row) for key, row in expected.items())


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


def test_a_new_row_is_what_the_orm_makes():
    ana, _ = duel()
    values = {"encounter": ana.encounter, "actor": ana.user, "created_at": timezone.now()}
    assert contents(quick_sql.new(Entry, **values)) == contents(Entry(**values))
    with pytest.raises(TypeError, match="Entry has no actor_id"):
        quick_sql.new(Entry, actor_id=1)


def stored(model):
    return list(model.objects.order_by("pk").values())


@pytest.mark.parametrize("count", [0, 1, 2, quick_sql.MOST_ROWS + 1])
def test_an_insert_stores_what_the_orm_stores(count):
    ana, _ = duel()
    began, now = ana.encounter.entries.get(kind="began"), timezone.now()

    def entries():
        fields = {"record": began.record, "checkpoint": began.checkpoint, "created_at": now}
        fields |= {"encounter": began.encounter, "actor": ana.user, "round": 1}
        return [Entry(sequence=100 + n, kind="'; --%s", **fields) for n in range(count)]

    def without_ids(rows):
        return [row | {"id": None} for row in rows]

    Entry.objects.bulk_create(entries())
    expected = without_ids(stored(Entry))
    Entry.objects.filter(sequence__gte=100).delete()

    quick_sql.insert(new := entries())
    assert without_ids(stored(Entry)) == expected
    assert new == list(Entry.objects.filter(sequence__gte=100))
    assert not any(entry._state.adding for entry in new)


def test_an_update_changes_what_the_orm_changes():
    gm, ana, bo = hunt()
    pks, before = [ana.seat.pk, bo.seat.pk], stored(Seat)
    values = {"user": gm.user, "character": None, "orders": {"a": ["%s"]}, "is_awaited": True}
    with transaction.atomic():
        Seat.objects.filter(pk__in=pks).update(**values)
        expected = stored(Seat)
        transaction.set_rollback(True)
    quick_sql.update(Seat, pks, values)
    assert stored(Seat) == expected != before


def test_a_delete_takes_only_its_own_rows():
    gm, ana, bo = hunt()
    quick_sql.delete(Seat, [ana.seat.pk, bo.seat.pk])
    assert list(Seat.objects.all()) == [gm.seat]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite keeps every plan")
def test_postgresql_keeps_the_plans_of_these_queries_and_of_no_others():
    by_title = Prepared(lambda: Encounter.objects.filter(title=text("title")))
    for _ in range(10):
        by_title(title="A hunt")
        list(Encounter.objects.filter(stakes="Honour"))
    with connection.cursor() as cursor:
        cursor.execute("SELECT string_agg(statement, ' ') FROM pg_prepared_statements")
        [kept] = cursor.fetchone()
    assert ('"title" = ' in kept, '"stakes" = ' in kept) == (True, False)


def test_a_statement_that_fails_raises_djangos_own_error():
    ana, bo = duel()
    with pytest.raises(IntegrityError), transaction.atomic():
        quick_sql.update(Seat, [ana.seat.pk], {"name": bo.seat.name})


def test_no_statement_runs_in_a_broken_transaction():
    with transaction.atomic():
        transaction.set_rollback(True)
        with pytest.raises(transaction.TransactionManagementError):
            quick_sql.run("SELECT 1", [])


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no connection to lose")
@pytest.mark.django_db(transaction=True)
def test_a_requests_first_read_replaces_a_connection_that_has_died():
    ana, _ = duel()
    by_pk = Prepared(lambda: Encounter.objects.filter(pk=number("pk")))
    with closing(connection.copy()) as other, other.cursor() as cursor:
        pid = connection.connection.info.backend_pid
        cursor.execute("SELECT pg_terminate_backend(%s, 30000)", [pid])
    close_old_connections()  # as a request begins
    assert by_pk.first(pk=ana.pk).title == "Ana vs Bo"
