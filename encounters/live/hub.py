"""Who is watching which channel in this process."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

HOLD_SECONDS = 0.05  # While the server is behind, news is gathered for so long and told together.


class Watcher:
    """Keeps only the newest of what it is given, so a reader who falls behind costs no memory."""

    def __init__(self) -> None:
        self.ended = False
        self._revision: int | None = None  # until it is read
        self._newest = 0
        self._update = b""
        self._stirred = asyncio.Event()

    def tell(self, revision: int) -> None:
        # Two actions that commit in one order may announce in the other. A page keeps the last
        # number that it heard, so a lower one would have it miss the newer revision.
        self._revision = self._newest = max(revision, self._newest)
        self._stirred.set()

    def hand(self, update: bytes) -> None:
        """A page sees from the next update that it has missed one, and fetches what it lacks."""
        self._update = update
        self._stirred.set()

    def take_update(self) -> bytes:
        update, self._update = self._update, b""
        return update

    def end(self) -> None:
        self.ended = True
        self._stirred.set()

    async def next_revision(self, *, within: float) -> int | None:
        """None if nothing was announced in time, or if the stream has ended."""
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                await self._stirred.wait()
        self._stirred.clear()
        revision, self._revision = self._revision, None
        return revision


class Hub:
    """Belongs to the server's event loop. Only `publish` may be called from another thread."""

    def __init__(self) -> None:
        self.streams = 0
        self.streams_from: Counter[str] = Counter()
        self._streams: set[Watcher] = set()
        self._channels: dict[str, set[Callable[[int], object]]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._is_behind: Callable[[], bool] = lambda: False
        self._news, self._is_due = deque[tuple[str, int]](), False

    @property
    def is_open(self) -> bool:
        return self._loop is not None

    def open(self, *, is_behind: Callable[[], bool] = lambda: False) -> None:
        self._is_behind, self._is_due = is_behind, False
        self._news.clear()
        self._loop = asyncio.get_running_loop()

    def close(self) -> None:
        self._loop = None
        self.end_streams()

    def end_streams(self) -> None:
        """Browsers reconnect by themselves, and a page refreshes whenever its stream opens."""
        for watcher in self._streams:
            watcher.end()

    def publish(self, channel: str, revision: int) -> None:
        if loop := self._loop:
            self._news.append((channel, revision))
            if not self._is_due:
                self._is_due = True
                if self._is_behind():
                    loop.call_soon_threadsafe(loop.call_later, HOLD_SECONDS, self._deliver)
                else:
                    loop.call_soon_threadsafe(self._deliver)

    def _deliver(self) -> None:
        self._is_due = False  # First, so that no news can come too late for this and for the next.
        while self._news:
            channel, revision = self._news.popleft()
            for tell in self._channels.get(channel, ()):
                tell(revision)

    @contextmanager
    def watching(self, channel: str, address: str) -> Iterator[Watcher]:
        with self.streaming(address) as watcher, self.hearing(channel, watcher.tell):
            yield watcher

    @contextmanager
    def streaming(self, address: str) -> Iterator[Watcher]:
        watcher = Watcher()
        self._streams.add(watcher)
        self.streams += 1
        self.streams_from[address] += 1
        try:
            yield watcher
        finally:
            self.streams -= 1
            self.streams_from[address] -= 1
            if not self.streams_from[address]:
                del self.streams_from[address]
            self._streams.remove(watcher)

    @contextmanager
    def hearing(self, channel: str, tell: Callable[[int], object]) -> Iterator[None]:
        self._channels.setdefault(channel, set()).add(tell)
        try:
            yield
        finally:
            self._channels[channel].remove(tell)
            if not self._channels[channel]:
                del self._channels[channel]


hub = Hub()
