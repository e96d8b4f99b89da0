"""Running a statement, past the layers of Django's cursors."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.db.backends.sqlite3.base import FORMAT_QMARK_REGEX


def run(sql: str, values: Sequence[Any]) -> Any:
    """Executes a statement, and gives the cursor that holds its rows."""
    return run_on(connections[DEFAULT_DB_ALIAS], sql, values)


def run_on(db: Any, sql: str, values: Sequence[Any]) -> Any:
    """The same, for whoever has the connection already, since finding it is slow."""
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


def rows_of(sql: str, values: Sequence[Any]) -> Any:
    """A request's first read stands in for the check that its connection is alive."""
    db: Any = connections[DEFAULT_DB_ALIAS]
    if not db.health_check_done:
        db.health_check_done = True
        with suppress(OperationalError):
            return run_on(db, sql, values).fetchall()
        db.health_check_done = False
    return run_on(db, sql, values).fetchall()


@lru_cache(maxsize=1_024)
def _with_question_marks(sql: str) -> str:
    return re.sub(FORMAT_QMARK_REGEX, "?", sql).replace("%%", "%")


@lru_cache(maxsize=1_024)
def _cursor_for(connection: psycopg.Connection, sql: str) -> psycopg.Cursor:
    """It remembers how to decode its rows, and lets PostgreSQL keep the plan.

    Django's own cursors mustn't: with one plan for all values, some queries read a whole log.
    """
    return psycopg.Cursor(connection)
