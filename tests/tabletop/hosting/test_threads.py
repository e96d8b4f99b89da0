import asyncio
import threading
from functools import partial

import pytest

from tabletop.hosting import threads
from tabletop.hosting.threads import Threads


def run_together(count, *works):
    async def run():
        pool = Threads(count)
        try:
            return await asyncio.gather(*map(pool.run, works), return_exceptions=True)
        finally:
            pool.stop()

    return asyncio.run(run())


@pytest.fixture
def long_head_start(monkeypatch):
    monkeypatch.setattr(threads, "HEAD_START_SECONDS", 60)


@pytest.mark.usefixtures("long_head_start")
def test_quick_requests_run_in_order_on_one_thread():
    order = []

    def work(number):
        order.append(number)
        return threading.current_thread()

    assert len(set(run_together(4, *(partial(work, number) for number in range(20))))) == 1
    assert order == list(range(20))


@pytest.mark.usefixtures("long_head_start")
def test_a_request_that_fails_gives_its_thread_back():
    failure, answer = run_together(1, lambda: 1 / 0, lambda: 7)
    assert isinstance(failure, ZeroDivisionError)
    assert answer == 7


def test_requests_pass_slow_ones_until_every_thread_is_busy():
    everyone = threading.Barrier(3, timeout=30)

    def work():
        everyone.wait()
        return threading.current_thread().name

    assert len(set(run_together(3, *[work] * 6))) == 3
    assert not everyone.broken


@pytest.mark.parametrize("queue", [1, 2 * threads.LONG_QUEUE])
def test_an_answer_never_waits_for_the_slow_request_behind_it(queue):
    answered = threading.Event()

    async def run():
        pool = Threads(1)
        works = [int, partial(answered.wait, 30), *[int] * queue]
        quick, slow, *rest = (asyncio.create_task(pool.run(work)) for work in works)
        await quick
        answered.set()
        await asyncio.gather(*rest)
        pool.stop()
        return await slow

    assert asyncio.run(run()) is True


@pytest.mark.usefixtures("long_head_start")
def test_every_request_in_a_long_queue_gets_its_own_answer():
    numbers = range(5 * threads.LONG_QUEUE)
    assert run_together(2, *(partial(str, n) for n in numbers)) == [*map(str, numbers)]


def test_a_request_that_is_given_up_while_it_waits_is_never_run():
    gate, ran = threading.Event(), []

    async def run():
        pool = Threads(1)
        works = [
            partial(gate.wait, 30),
            partial(ran.append, "given up"),
            partial(ran.append, "last"),
        ]
        first, given_up, last = (asyncio.create_task(pool.run(work)) for work in works)
        await asyncio.sleep(0)
        given_up.cancel()
        gate.set()
        await asyncio.gather(first, last)
        pool.stop()
        return pool.backlog

    assert (asyncio.run(run()), ran) == (0, ["last"])
