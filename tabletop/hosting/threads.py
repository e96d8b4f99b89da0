"""The threads that Django runs on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

HEAD_START_SECONDS = 0.05


class Threads:
    """Runs quick requests one after another, and lets others past a slow one.

    Threads that run Python at once only slow each other down, and on SQLite they also sleep for
    the write lock. So a request begins when the one before has ended or had its head start.
    """

    def __init__(self, count: int) -> None:
        self._all = [ThreadPoolExecutor(1, f"request-{number}") for number in range(count)]
        # The thread used last goes next: its database connection is open, and its caches are warm.
        self._idle = asyncio.LifoQueue[ThreadPoolExecutor]()
        for thread in self._all:
            self._idle.put_nowait(thread)
        self._turn = asyncio.Lock()
        self.backlog = 0  # requests that are running or waiting to

    async def run(self, work: Callable[[], Result]) -> Result:
        self.backlog += 1
        try:
            async with self._turn:
                thread = await self._idle.get()
                running = asyncio.get_running_loop().run_in_executor(thread, work)
                running.add_done_callback(lambda _: self._idle.put_nowait(thread))
                await asyncio.wait([running], timeout=HEAD_START_SECONDS)
            return await running
        finally:
            self.backlog -= 1

    def stop(self) -> None:
        for thread in self._all:
            thread.shutdown(wait=False, cancel_futures=True)
