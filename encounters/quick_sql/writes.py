"""Inserts, updates and deletes."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from .instances import M
from .running import run, run_on

MOST_ROWS = 10  # The ORM inserts any more.
_PLAIN_TYPES = {int, str, bool, type(None)}
_PLAIN_FIELDS = (models.IntegerField, models.CharField, models.BooleanField, models.ForeignKey)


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
    for instance, (pk,) in zip(instances, run_on(db, sql, values).fetchall(), strict=True):
        instance.pk, instance._state.adding, instance._state.db = pk, False, DEFAULT_DB_ALIAS


def update(model: type[M], pks: Sequence[int], values: Mapping[str, Any]) -> None:
    """`filter(pk__in=pks).update(**values)`, with no expressions among the values."""
    db, (sql, fields) = connections[DEFAULT_DB_ALIAS], _update_sql(model, tuple(values), len(pks))
    plain = (value.pk if isinstance(value, models.Model) else value for value in values.values())
    run_on(db, sql, [*(_stored(f, v, db) for f, v in zip(fields, plain, strict=True)), *pks])


def delete(model: type[M], pks: Sequence[int]) -> None:
    """`filter(pk__in=pks).delete()`, for rows that nothing refers to."""
    run(f"DELETE FROM {_table(model)} WHERE {_among(model, len(pks))}", pks)


def _stored(field: Any, value: Any, db: Any) -> Any:
    is_as_it_is = type(value) in _PLAIN_TYPES and isinstance(field, _PLAIN_FIELDS)
    return value if is_as_it_is else field.get_db_prep_save(value, db)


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
