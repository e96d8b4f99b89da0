"""While the server is behind, tables whose news comes together share one drawing's queries."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from typing import Generic

from encounters.live.audiences import Draw, F


class Batches(Generic[F]):
    def __init__(self, draw: Draw[F], *, is_behind: Callable[[], bool]) -> None:
        self._draw, self._is_behind = draw, is_behind
        self._gathered: list[F] = []
        self._drawing: asyncio.Task[list[bytes | None]]  # of those, at the event loop's next turn

    async def draw(self, followers: list[F]) -> list[bytes | None]:
        if not self._is_behind():  # Gathering takes turns of the event loop, which a crowd slows.
            return await self._draw(followers)
        first = len(self._gathered)
        if not first:
            self._drawing = asyncio.create_task(self._draw_gathered(), context=Context())
        self._gathered += followers
        # One table's last page may close meanwhile, and the others still want theirs.
        updates = await asyncio.shield(self._drawing)
        return updates[first : first + len(followers)]

    async def _draw_gathered(self) -> list[bytes | None]:
        followers, self._gathered = self._gathered, []
        return await self._draw(followers)
