"""The pages in this process that follow a table, and handing each of them its updates."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import Context
from math import sqrt
from typing import Any, Generic, Protocol, TypeVar

from encounters.live.hub import Watcher, hub

logger = logging.getLogger(__name__)

# Spectators wait, so that the players go first, and so that in quick play a crowd is sent one
# update in place of several. It grows with the root of their number, so that a process that has
# only half of a crowd still waits most of the time.
_WAIT_FOR_ONE = 0.01  # seconds
_LONGEST_WAIT = 0.5
_AT_A_TIME = 50  # streams, between which the server gets on with its requests


class Follows(Protocol):
    channel: str
    is_spectator: bool

    @property
    def revision(self) -> int:
        """The last that it was sent."""


F = TypeVar("F", bound=Follows)
# For each follower: its event, empty if it has no news, or None if it may no longer watch.
Draw = Callable[[list[F]], Awaitable[list[bytes | None]]]


class Audiences(Generic[F]):
    """Each table has two: those who sit at it, and its spectators."""

    def __init__(
        self, *, admit: Callable[[dict[str, Any], str], Awaitable[F | None]], draw: Draw[F]
    ) -> None:
        self.admit, self._draw = admit, draw
        self._all: dict[tuple[str, bool], _Audience[F]] = {}

    @contextmanager
    def joining(self, follower: F, watcher: Watcher) -> Iterator[None]:
        key = follower.channel, follower.is_spectator
        if key not in self._all:
            self._all[key] = _Audience(*key, self._draw)
        members = self._all[key].members
        members[watcher] = follower
        try:
            yield
        finally:
            del members[watcher]
            if not members:
                self._all.pop(key).close()


class _Audience(Generic[F]):
    def __init__(self, channel: str, can_wait: bool, draw: Draw[F]) -> None:
        self.members: dict[Watcher, F] = {}
        self._can_wait, self._draw = can_wait, draw
        self._announced = 0
        self._has_news, self._open = asyncio.Event(), ExitStack()
        self._open.enter_context(hub.hearing(channel, self._hear))
        # It outlives the request that began it, so it takes none of that request's context.
        self._open.callback(asyncio.create_task(self._serve(), context=Context()).cancel)

    def close(self) -> None:
        self._open.close()

    def _hear(self, revision: int) -> None:
        self._announced = max(revision, self._announced)
        self._has_news.set()

    async def _serve(self) -> None:
        while await self._has_news.wait():
            if self._can_wait:
                await asyncio.sleep(min(_WAIT_FOR_ONE * sqrt(len(self.members)), _LONGEST_WAIT))
            self._has_news.clear()
            # A drawing that had to wait has often covered what was announced meanwhile.
            members = {w: f for w, f in self.members.items() if f.revision < self._announced}
            if not members:
                continue
            try:
                updates = await self._draw(list(members.values()))
            except Exception:
                logger.exception("No update could be drawn. The pages will ask for theirs.")
                updates = [None] * len(members)
            for count, (watcher, update) in enumerate(zip(members, updates, strict=True), 1):
                if update is None:
                    watcher.end()
                elif update:
                    watcher.hand(update)
                if count % _AT_A_TIME == 0:
                    await asyncio.sleep(0)
