"""Queries whose SQL is built once.

Building a query's SQL costs the ORM about ten times what running it does. Use these only for the
few queries that every move makes: they send no signals, and lean on the ORM's internals.
tests/encounters/test_quick_sql.py holds them to the ORM's own results.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from datetime import UTC
from functools import cached_property, lru_cache, partial
from typing import Any, Generic, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, models
from django.db.backends.sqlite3.base import FORMAT_QMARK_REGEX
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)

MOST_ROWS = 10  # The ORM inserts any more.
_MOST_KEYS = 512  # in one query
_JSON = json.JSONDecoder()
_PLAIN_TYPES = {int, str, bool, type(None)}
_PLAIN_FIELDS = (models.IntegerField, models.CharField, models.BooleanField, models.ForeignKey)


class Argument(models.Expression):
    """Stands for a number or a string that is given when the query is run."""

    def __init__(self, name: str, field: "models.Field[Any, Any]") -> None:
        super().__init__(output_field=field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def number(name: str) -> Any:
    return Argument(name, models.BigIntegerField())


def text(name: str) -> Any:
    return Argument(name, models.CharField())


class Prepared(Generic[M]):
    """`build` may filter, order, slice, defer, lock and follow foreign keys, but not annotate."""

    def __init__(self, build: Callable[[], models.QuerySet[M]]) -> None:
        self.build = build

    def __call__(self, **arguments: int | str) -> list[M]:
        plan = self._plan
        values = [arguments[p.name] if isinstance(p, Argument) else p for p in plan.parameters]
        return [plan.shape.build(row) for row in _read(plan.sql, values)]

    def first(self, **arguments: int | str) -> M | None:
        return next(iter(self(**arguments)), None)

    @cached_property
    def _plan(self) -> "_Plan":
        return _Plan(self.build())


def in_bulk(model: type[M], pks: Collection[Any], *fields: str) -> dict[Any, M]:
    """`only(*fields).in_bulk(pks)`."""
    keys, found = list(pks), dict[Any, M]()
    for start in range(0, len(keys), _MOST_KEYS):
        batch = keys[start : start + _MOST_KEYS]
        # Repeating some up to a power of two leaves only ten statements to build.
        count = 1 << (len(batch) - 1).bit_length()
        arguments = {f"pk{n}": batch[n % len(batch)] for n in range(count)}
        found |= {row.pk: row for row in _by_keys(model, fields, count)(**arguments)}
    return found


def new(model: type[M], **values: Any) -> M:
    """`model(**values)`, with each relation given as a saved instance or None."""
    row, related = {}, {}
    for field in model._meta.concrete_fields:
        value = values.pop(field.name) if field.name in values else field.get_default()
        if field.is_relation and value:
            related[field.name], value = value, value.pk
        row[field.attname] = value
    if values:
        raise TypeError(f"{model.__name__} has no {', '.join(values)}.")
    instance = _instance(model, row)
    instance._state.fields_cache = related
    return instance


def insert(instances: Sequence[M]) -> None:
    """`bulk_create`, for rows whose foreign keys are all saved."""
    if not instances:
        return
    db, model = connections[DEFAULT_DB_ALIAS], type(instances[0])
    if len(instances) > MOST_ROWS or not db.features.can_return_rows_from_bulk_insert:
        model._default_manager.bulk_create(instances)
        return
    sql, fields = _insert_sql(model, len(instances))
    values = [_stored(f, f.pre_save(row, True), db) for row in instances for f in fields]
    for instance, (pk,) in zip(instances, run(sql, values).fetchall(), strict=True):
        instance.pk, instance._state.adding, instance._state.db = pk, False, DEFAULT_DB_ALIAS


def update(model: type[M], pks: Sequence[int], values: Mapping[str, Any]) -> None:
    """`filter(pk__in=pks).update(**values)`, with no expressions among the values."""
    db, (sql, fields) = connections[DEFAULT_DB_ALIAS], _update_sql(model, tuple(values), len(pks))
    plain = (value.pk if isinstance(value, models.Model) else value for value in values.values())
    run(sql, [*(_stored(f, v, db) for f, v in zip(fields, plain, strict=True)), *pks])


def delete(model: type[M], pks: Sequence[int]) -> None:
    """`filter(pk__in=pks).delete()`, for rows that nothing refers to."""
    run(f"DELETE FROM {_table(model)} WHERE {_among(model, len(pks))}", pks)


def run(sql: str, values: Sequence[Any]) -> Any:
    """Executes a statement, and gives the cursor that holds its rows."""
    db: Any = connections[DEFAULT_DB_ALIAS]
    db.close_if_health_check_failed()
    if db.connection is None or db.queries_logged or db.execute_wrappers:
        cursor = db.cursor()  # Django's own connects, and tells whoever is watching.
        cursor.execute(sql, values)
        return cursor
    db.validate_no_broken_transaction()
    with db.wrap_database_errors:
        if db.vendor == "sqlite":
            return db.connection.execute(_with_question_marks(sql), values)
        return _cursor_for(db.connection, sql).execute(sql, values)


def _read(sql: str, values: Sequence[Any]) -> Any:
    """A request's first read stands in for the check that its connection is alive."""
    db: Any = connections[DEFAULT_DB_ALIAS]
    if not db.health_check_done:
        db.health_check_done = True
        with suppress(OperationalError):
            return run(sql, values).fetchall()
        db.health_check_done = False
    return run(sql, values).fetchall()


@lru_cache(maxsize=1_024)
def _with_question_marks(sql: str) -> str:
    return re.sub(FORMAT_QMARK_REGEX, "?", sql).replace("%%", "%")


@lru_cache(maxsize=1_024)
def _cursor_for(connection: psycopg.Connection, sql: str) -> psycopg.Cursor:
    """It remembers how to decode its rows, and lets PostgreSQL keep the plan.

    Django's own cursors mustn't: with one plan for all values, some queries read a whole log.
    """
    return psycopg.Cursor(connection)


class _Plan:
    def __init__(self, queryset: models.QuerySet[Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        self.shape = _Shape(compiler.klass_info, [column for column, _, _ in compiler.select])


class _Shape:
    """Which of a row's columns make an instance, and each that `select_related` brought."""

    def __init__(self, info: dict[str, Any], columns: list[Any]) -> None:
        self.model, positions = info["model"], info["select_fields"]
        own = {columns[position].target.attname: columns[position] for position in positions}
        self.names, self.pk = tuple(own), self.model._meta.pk.attname
        self.span = slice(positions[0], positions[-1] + 1)
        self.readers = [(name, read) for name, column in own.items() for read in _readers(column)]
        joined = info.get("related_klass_infos", ())
        self.related = [(r["field"], _Shape(r, columns)) for r in joined]

    def build(self, row: Sequence[Any]) -> Any:
        values = dict(zip(self.names, row[self.span], strict=True))
        if values[self.pk] is None:
            return None
        for name, read in self.readers:
            if (value := values[name]) is not None:
                values[name] = read(value)
        instance = _instance(self.model, values)
        instance._state.adding = False
        for field, shape in self.related:
            field.set_cached_value(instance, related := shape.build(row))
            if related and field.one_to_one:
                field.remote_field.set_cached_value(related, instance)
        return instance


def _instance(model: type[M], values: dict[str, Any]) -> M:
    """As unpickling would make it: `__init__` costs more than the query."""
    instance = model.__new__(model)
    instance.__dict__ = values
    instance._state = ModelState()
    instance._state.db = DEFAULT_DB_ALIAS
    return instance


def _readers(column: Any) -> list[Callable[[Any], Any]]:
    """What makes a stored value the field's own. Django is slow with the commonest."""
    db, field = connections[DEFAULT_DB_ALIAS], column.target
    if isinstance(field, models.BooleanField):
        return []
    if isinstance(field, models.JSONField):
        return [lambda stored: _JSON.raw_decode(stored)[0]]
    if isinstance(field, models.DateTimeField) and db.vendor == "sqlite":
        return [lambda stored: stored.replace(tzinfo=UTC)]
    converters = db.ops.get_db_converters(column) + column.get_db_converters(db)
    return [partial(convert, expression=column, connection=db) for convert in converters]


def _stored(field: Any, value: Any, db: Any) -> Any:
    is_as_it_is = type(value) in _PLAIN_TYPES and isinstance(field, _PLAIN_FIELDS)
    return value if is_as_it_is else field.get_db_prep_save(value, db)


@lru_cache
def _by_keys(model: Any, fields: tuple[str, ...], count: int) -> Prepared[Any]:
    keys = [Argument(f"pk{n}", model._meta.pk) for n in range(count)]
    return Prepared(lambda: model._default_manager.only(*fields).filter(pk__in=keys))


@lru_cache
def _insert_sql(model: Any, count: int) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows, pk = ", ".join([f"({_blanks(len(fields))})"] * count), model._meta.pk.column
    return f'INSERT INTO {_table(model)} ({columns}) VALUES {rows} RETURNING "{pk}"', fields


@lru_cache
def _update_sql(model: Any, names: tuple[str, ...], count: int) -> tuple[str, list[Any]]:
    fields = [model._meta.get_field(name) for name in names]
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {_table(model)} SET {settings} WHERE {_among(model, count)}", fields


def _table(model: Any) -> str:
    return f'"{model._meta.db_table}"'


def _among(model: Any, count: int) -> str:
    return f'"{model._meta.pk.column}" IN ({_blanks(count)})'


def _blanks(count: int) -> str:
    return ", ".join(["%s"] * count)
