"""Queries whose SQL is built once.

Building a query's SQL costs the ORM about ten times what running it does, and was half the cost of
a turn. Use this only for the few reads that every move makes. It leans on the compiler's internals,
so tests/encounters/test_prepared.py holds it to the ORM's own results.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models import query

M = TypeVar("M", bound=models.Model)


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
    """`build` may filter, order, slice, defer, lock and `select_related`, but not annotate."""

    def __init__(self, build: Callable[[], models.QuerySet[M]]) -> None:
        self.build = build

    def __call__(self, **arguments: int | str) -> list[M]:
        plan = self._plan
        values = [arguments[p.name] if isinstance(p, Argument) else p for p in plan.parameters]
        with connection.cursor() as cursor:
            cursor.execute(plan.sql, values)
            rows = cursor.fetchall()
        found = []
        for row in plan.compiler.apply_converters(rows, plan.converters):
            instance = plan.model.from_db(DEFAULT_DB_ALIAS, plan.names, row[: len(plan.names)])
            for related in plan.related:
                related.populate(row, instance)
            found.append(instance)
        return found

    def first(self, **arguments: int | str) -> M | None:
        return next(iter(self(**arguments)), None)

    @cached_property
    def _plan(self) -> "_Plan":
        return _Plan(self.build())


class _Plan:
    def __init__(self, queryset: models.QuerySet[Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.compiler, self.model = compiler, queryset.model
        self.sql, self.parameters = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self.converters = compiler.get_converters(columns)
        self.names = [columns[i].target.attname for i in compiler.klass_info["select_fields"]]
        self.related = query.get_related_populators(  # type: ignore[attr-defined]
            compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
        )
