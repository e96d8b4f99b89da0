"""Queries, and making instances of their rows."""

import json
from collections.abc import Callable, Collection, Sequence
from datetime import UTC
from functools import cached_property, lru_cache, partial
from typing import Any, Generic

from django.db import DEFAULT_DB_ALIAS, connections, models

from .instances import M, instance_of
from .running import rows_of

_MOST_KEYS = 512  # in one query
_JSON = json.JSONDecoder()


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
        return [plan.shape.build(row) for row in rows_of(plan.sql, values)]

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
        instance = instance_of(self.model, values)
        instance._state.adding = False
        for field, shape in self.related:
            field.set_cached_value(instance, related := shape.build(row))
            if related and field.one_to_one:
                field.remote_field.set_cached_value(related, instance)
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


@lru_cache
def _by_keys(model: Any, fields: tuple[str, ...], count: int) -> Prepared[Any]:
    keys = [Argument(f"pk{n}", model._meta.pk) for n in range(count)]
    return Prepared(lambda: model._default_manager.only(*fields).filter(pk__in=keys))
