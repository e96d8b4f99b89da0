"""Reading a long log gives way to this process's other requests.

Python runs one thread at a time, and a move that stops for a query waits up to 5 ms to start again
if another thread is busy. So seconds of work beside it would slow it several times over.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.core.signals import request_finished, request_started
from django.dispatch import receiver

Item = TypeVar("Item")

# In seconds. However busy the site is, the long job keeps about a tenth of the time.
_STINT = 0.001
_BREATH = 0.0002  # in which the event loop can start a request
_LONGEST_WAIT = 0.01

_hurried: set[int] = set()  # the threads that are answering ordinary requests
_changed = threading.Condition()


def giving_way(items: Iterable[Item]) -> Iterator[Item]:
    """These items, with pauses between them while others are being answered."""
    _step_aside()
    since = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - since >= _STINT:
            time.sleep(_BREATH)
            with _changed:
                _changed.wait_for(lambda: not _hurried, _LONGEST_WAIT)
            since = time.monotonic()


@contextmanager
def in_a_hurry() -> Iterator[None]:
    """For work that players wait for, but which is no request."""
    _step_in()
    try:
        yield
    finally:
        _step_aside()


@receiver(request_started)
def _step_in(**_: object) -> None:
    with _changed:
        _hurried.add(threading.get_ident())


@receiver(request_finished)
def _step_aside(**_: object) -> None:
    with _changed:
        _hurried.discard(threading.get_ident())
        _changed.notify_all()
