import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.core.signals import request_finished, request_started
from django.db import connections

from encounters.exports import archive, courtesy, reading
from encounters.views import following
from tests import tables
from tests.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ana(monkeypatch):
    """Her log counts as long, and its reader would wait as long as it takes."""
    monkeypatch.setattr(reading, "BATCH", 2)
    monkeypatch.setattr(courtesy, "_STINT", 0)
    monkeypatch.setattr(courtesy, "_LONGEST_WAIT", 30)
    monkeypatch.setattr(courtesy, "_hurried", set())
    monkeypatch.setattr(courtesy, "_changed", Watched())
    ana, bo = tables.duel()
    tables.play_out(ana, bo, most_moves=6)
    return ana


class Watched(threading.Condition):
    waits = 0

    def wait(self, timeout=None):
        self.waits += 1
        return super().wait(timeout)


@contextmanager
def another_request():
    request_started.send(None)
    try:
        yield
    finally:
        request_finished.send(None)


def fetch(player, route):
    try:
        reply = player.client.get(player.url(route))
        return reply.status_code, reply.getvalue()
    finally:
        connections.close_all()


@pytest.mark.parametrize("route", ["export-check", "export-csv", "export-markdown"])
def test_a_long_log_waits_while_another_request_is_answered(ana, route):
    alone = fetch(ana, route)
    assert (alone[0], courtesy._changed.waits) == (200, 0)
    with ThreadPoolExecutor(1) as pool:
        with another_request():
            reply = pool.submit(fetch, ana, route)
            wait_until(lambda: courtesy._changed.waits)
            assert not reply.done()
        assert reply.result()[0] == 200


def test_it_waits_for_a_pushed_drawing_too(ana, monkeypatch):
    replies = []

    def ask_meanwhile(tickets):
        replies.append(pool.submit(fetch, ana, "export-check"))
        wait_until(lambda: courtesy._changed.waits or replies[0].done())
        assert not replies[0].done()
        return []

    monkeypatch.setattr(following, "readmit", ask_meanwhile)
    with ThreadPoolExecutor(1) as pool:
        following.draw([])
        assert replies[0].result()[0] == 200


def test_a_site_that_is_never_idle_still_gets_through_it(ana, monkeypatch):
    monkeypatch.setattr(courtesy, "_LONGEST_WAIT", 0.001)
    with another_request(), ThreadPoolExecutor(1) as pool:
        assert b"The log holds" in pool.submit(fetch, ana, "export-check").result()[1]


def test_checks_leave_threads_for_the_tables(ana, monkeypatch):
    monkeypatch.setattr(archive, "_checking", threading.Semaphore(1))
    with ThreadPoolExecutor(2) as pool, another_request():
        pool.submit(fetch, ana, "export-check")
        wait_until(lambda: courtesy._changed.waits)
        assert pool.submit(fetch, ana, "export-check").result()[0] == 429
    assert fetch(ana, "export-check")[0] == 200
