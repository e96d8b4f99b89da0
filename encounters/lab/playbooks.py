"""Solving duels for the hard bot, in the background and apart from the Lab's queue.

What is wanted isn't stored: after a restart, the bot's next move asks again.
"""

import logging
import time
from collections import deque

from django.core.cache import cache

from rulesets import registry
from rulesets.engine.log import Setup
from rulesets.lab.solver import shelf
from rulesets.lab.tasks import Findings, Learning
from rulesets.lab.worker import Worker

logger = logging.getLogger(__name__)

MOST_SECONDS = 15 * 60
_MOST_WANTED = 20  # The oldest wish makes way.
_HEARTBEAT, _LOST_AFTER = 5, 20  # seconds
_DAY = 24 * 60 * 60
_BUSY = "solving-for-bots"

_wanted: deque[Setup] = deque(maxlen=_MOST_WANTED)


def want(setup: Setup) -> None:
    if setup not in _wanted.copy() and not shelf.is_settled(registry.system_of(setup), setup):
        _wanted.append(setup)


def solve_wanted() -> None:
    """A background job. The whole site solves one duel at a time."""
    if not _wanted or cache.get(_BUSY) or not cache.add(_BUSY, True, _LOST_AFTER):
        return
    try:
        _solve(_wanted.popleft())
    finally:
        cache.delete(_BUSY)


def _solve(setup: Setup) -> None:
    system = registry.system_of(setup)
    given_up = f"unsolved:{shelf.key_of(system, setup)}"
    if shelf.is_settled(system, setup) or cache.get(given_up):
        return
    deadline = time.monotonic() + MOST_SECONDS
    with Worker(Learning(setup), Findings()) as worker:
        while worker.wait(min(_HEARTBEAT, MOST_SECONDS)) is None and time.monotonic() < deadline:
            cache.set(_BUSY, True, _LOST_AFTER)
    if not shelf.is_settled(system, setup):
        logger.warning("A duel of %s wasn't solved and kept for the hard bot.", system.key)
        cache.set(given_up, True, _DAY)


def forget_unused() -> None:
    """A background job, which does its work once a day."""
    if not cache.get("tidied-playbooks") and cache.add("tidied-playbooks", True, _DAY):
        shelf.tidy()
