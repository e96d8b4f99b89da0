"""Calls the functions in BACKGROUND_JOBS for as long as the server runs."""

import logging
import threading
import time
from collections.abc import Callable, Iterable

from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import close_old_connections, connections
from django.utils import timezone
from django.utils.module_loading import import_string

from encounters.messaging.inbox import forget_old_news
from tabletop.hosting.models import CacheEntry

logger = logging.getLogger(__name__)

LONGEST_PAUSE = 15.0


class Jobs:
    """One thread for each job, so that a slow one holds up no other."""

    def __init__(self, paths: Iterable[str], *, pause: float = 1.0) -> None:
        self._pause = pause
        self._stopping = threading.Event()
        jobs = {path: import_string(path) for path in paths}
        # They start at different moments, so that no request has to compete with them all.
        self._threads = [
            threading.Thread(
                target=self._run, args=[job, min(pause, 1) * n / len(jobs)], name=path, daemon=True
            )
            for n, (path, job) in enumerate(jobs.items())
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self, *, wait: float) -> None:
        """A job still running after `wait` seconds ends with the process, as in a crash."""
        self._stopping.set()
        deadline = time.monotonic() + wait
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _run(self, job: Callable[[], object], pause: float) -> None:
        while not self._stopping.wait(pause):
            try:
                close_old_connections()
                job()
            except Exception:
                logger.exception("The job %s failed.", threading.current_thread().name)
                pause = max(min(pause * 2, LONGEST_PAUSE), self._pause)  # Spares the log.
            else:
                pause = self._pause
        connections.close_all()


def forget_expired() -> None:
    """Once an hour, in one process, deletes sessions, rate counts and news that have run out."""
    if cache.get("forgot-expired") or not cache.add("forgot-expired", True, timeout=60 * 60):
        return
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    CacheEntry.objects.filter(expires__lt=timezone.now()).delete()
    forget_old_news()
