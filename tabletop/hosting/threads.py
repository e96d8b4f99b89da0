"""The threads that Django runs on."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from typing import Any, TypeVar

Result = TypeVar("Result")

HEAD_START_SECONDS = 0.05
LONG_QUEUE = 8  # requests. With so many waiting, answers go out together, once a head start.


@dataclass
class _Request:
    work: Callable[[], Any]
    outcome: asyncio.Future[Any]
    answer: Any = None
    error: BaseException | None = None

    def carry_out(self) -> None:
        try:
            self.answer = None if self.outcome.cancelled() else self.work()
        except BaseException as error:
            self.error = error

    def hand_back(self) -> None:
        if self.outcome.cancelled():
            return
        if self.error:
            self.outcome.set_exception(self.error)
        else:
            self.outcome.set_result(self.answer)


@dataclass
class _Shift:
    """One thread's spell at the front of the queue."""

    busy_since: float = field(default_factory=time.monotonic)  # with its present request
    is_over: bool = False

    @property
    def head_start_left(self) -> float:
        return self.busy_since + HEAD_START_SECONDS - time.monotonic()


class Threads:
    """Runs quick requests one after another, and lets others past a slow one.

    Threads that run Python at once only slow each other down, and on SQLite they also sleep for
    the write lock. So one works through the queue, until a request has had its head start. Taking
    turns with the event loop slows both too, so with a long queue it is woken less often.
    """

    def __init__(self, count: int) -> None:
        self._all = [ThreadPoolExecutor(1, f"request-{number}") for number in range(count)]
        # The thread used last goes next: its database connection is open, and its caches are warm.
        self._idle = asyncio.LifoQueue[ThreadPoolExecutor]()
        for thread in self._all:
            self._idle.put_nowait(thread)
        self._waiting, self._finished = deque[_Request](), deque[_Request]()
        self._overseer: asyncio.Task[None] | None = None
        self.backlog = 0  # requests that are running or waiting to

    def is_behind(self) -> bool:
        return self.backlog >= LONG_QUEUE

    async def run(self, work: Callable[[], Result]) -> Result:
        outcome: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Request(work, outcome))
        if not self._overseer or self._overseer.done():
            self._overseer = asyncio.create_task(self._oversee(), context=Context())
        self.backlog += 1
        try:
            return await outcome
        finally:
            self.backlog -= 1

    def stop(self) -> None:
        for request in _taken_from(self._waiting):
            request.outcome.cancel()
        for thread in self._all:
            thread.shutdown(wait=False, cancel_futures=True)

    async def _oversee(self) -> None:
        while self._waiting:
            await self._oversee_shift(await self._idle.get())

    async def _oversee_shift(self, thread: ThreadPoolExecutor) -> None:
        shift, loop = _Shift(), asyncio.get_running_loop()
        working = loop.run_in_executor(thread, self._work, shift, loop)
        working.add_done_callback(lambda _: self._rest(thread))
        while not working.done() and (seconds := shift.head_start_left) > 0:
            await asyncio.wait([working], timeout=seconds)
            self._hand_back()
        shift.is_over = True

    def _work(self, shift: _Shift, loop: asyncio.AbstractEventLoop) -> None:
        """The only method that runs outside the event loop."""
        for request in _taken_from(self._waiting):
            shift.busy_since = time.monotonic()
            request.carry_out()
            self._finished.append(request)
            if shift.is_over:
                return
            if 0 < len(self._waiting) < LONG_QUEUE:
                loop.call_soon_threadsafe(self._hand_back)

    def _rest(self, thread: ThreadPoolExecutor) -> None:
        self._hand_back()
        self._idle.put_nowait(thread)

    def _hand_back(self) -> None:
        for request in _taken_from(self._finished):
            request.hand_back()


def _taken_from(queue: deque[_Request]) -> Iterator[_Request]:
    """Another thread may take the last one between a look and a pop."""
    with suppress(IndexError):
        while True:
            yield queue.popleft()
