"""The tables as they stood after given migrations, which may be older than today's models."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.management.base import CommandError
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

Migration = tuple[str, str]


@dataclass(frozen=True)
class Table:
    model: type[models.Model]

    @property
    def name(self) -> str:
        return self.model._meta.db_table

    @property
    def sql_name(self) -> str:
        return connection.ops.quote_name(self.name)

    @property
    def columns(self) -> dict[str, str]:
        """Each column's name, and the kind of Django field that it is stored as."""
        return {
            str(field.column): _kind(field)
            for field in self.model._meta.local_concrete_fields
            if not field.generated
        }


def _kind(field: "models.Field[object, object]") -> str:
    if isinstance(field, models.ForeignKey):
        return _kind(field.target_field)
    return field.get_internal_type()


def tables_after(migrations: Iterable[Migration]) -> list[Table]:
    graph = MigrationLoader(None).graph
    state = graph.make_state([key for key in migrations if key in graph.nodes])
    return [
        Table(model)
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]


def applied() -> list[Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def require_known(migrations: Iterable[Migration], subject: str) -> None:
    loader = MigrationLoader(None)
    known = set(loader.disk_migrations)
    known.update(key for squash in loader.disk_migrations.values() for key in squash.replaces)
    for app, name in migrations:
        if (app, name) not in known:
            raise CommandError(
                f"{subject} is from a newer release of Tabletop, which has the migration "
                f"{app}.{name}. Upgrade first."
            )
