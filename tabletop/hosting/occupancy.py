"""Keeps a restore and a running server apart. The lock goes with its process, however that ends."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management.base import CommandError


@contextmanager
def data_folder(*, alone: bool) -> Iterator[None]:
    with (settings.DATA_DIR / "in-use").open("a") as file:
        if not locks.lock(file, (locks.LOCK_EX if alone else locks.LOCK_SH) | locks.LOCK_NB):
            raise CommandError(
                "The server is running. Stop it first." if alone else "A restore is under way."
            )
        yield
