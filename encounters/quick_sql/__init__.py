"""Queries whose SQL is built once.

Building a query's SQL costs the ORM about ten times what running it does. Use these only for the
few queries that every move makes: they send no signals, and lean on the ORM's internals.
tests/encounters/test_quick_sql.py holds them to the ORM's own results.
"""

from .instances import M, new
from .reads import Argument, Prepared, in_bulk, number, text
from .running import run
from .writes import MOST_ROWS, delete, insert, update

__all__ = [
    "MOST_ROWS",
    "Argument",
    "M",
    "Prepared",
    "delete",
    "in_bulk",
    "insert",
    "new",
    "number",
    "run",
    "text",
    "update",
]
