"""The whole site as one ASGI app: Django on a few threads, and the live streams beside it."""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, cast

from django.conf import settings
from django.db import connection
from django.urls import NoReverseMatch, reverse
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from encounters.live.audiences import Audiences
from encounters.live.batches import Batches
from encounters.live.hub import hub
from encounters.live.relay import Listener
from encounters.live.stream import Receive, Scope, Send, stream
from encounters.live.tokens import PREFIX
from encounters.views import following
from tabletop.hosting.gateway import Gateway
from tabletop.hosting.jobs import Jobs
from tabletop.hosting.network import in_both_spellings
from tabletop.hosting.threads import Threads

App = Callable[[Scope, Receive, Send], Awaitable[None]]


class Application:
    def __init__(self, *, jobs: Iterable[str], chores: Iterable[str] = ()) -> None:
        self._jobs, self._chores = Jobs(jobs), Jobs(chores, pause=60)
        self._threads = Threads(settings.REQUEST_THREADS)
        self._django = Gateway(self._threads)
        batches = Batches(self._draw, is_behind=self._threads.is_behind)
        self._audiences = Audiences(admit=self._admit, draw=batches.draw)
        proxies = in_both_spellings(settings.TRUSTED_PROXIES)
        # uvicorn has its own spelling of the ASGI types.
        self._http = cast(App, ProxyHeadersMiddleware(cast(Any, self._route), proxies))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handle = self._lifespan if scope["type"] == "lifespan" else self._http
        await handle(scope, receive, send)

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"].startswith(PREFIX):
            await stream(scope, receive, send, self._audiences)
        else:
            await self._django(scope, receive, send)

    async def _admit(self, scope: Scope, code: str) -> following.Follower | None:
        """A stream passes the same middleware and the same gate as its page."""
        try:
            path = reverse("table-follow", args=[code])
        except NoReverseMatch:
            return None
        response = await self._django.consult(scope | {"path": path})
        return response.follower if isinstance(response, following.Admission) else None

    async def _draw(self, followers: list[following.Follower]) -> list[bytes | None]:
        return await self._threads.run(partial(following.draw, followers))

    async def _lifespan(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        loop = asyncio.get_running_loop()
        hub.open(is_behind=self._threads.is_behind)
        _before_stopping(lambda: loop.call_soon_threadsafe(hub.close))
        listener = Listener(
            on_revision=hub.publish,
            on_listening=lambda: loop.call_soon_threadsafe(hub.end_streams),
        )
        if connection.vendor == "postgresql":
            listener.start()
        self._jobs.start()
        self._chores.start()
        await send({"type": "lifespan.startup.complete"})

        await receive()
        hub.close()
        listener.stop()
        self._jobs.stop(wait=0.2)
        self._chores.stop(wait=0)
        self._threads.stop()
        await send({"type": "lifespan.shutdown.complete"})


def _before_stopping(callback: Callable[[], object]) -> None:
    """uvicorn waits for every response before it tells the app to stop, and streams never end."""
    if threading.current_thread() is not threading.main_thread():
        return
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: Any) -> None:
        callback()
        if callable(then := handlers[signal.Signals(number)]):
            then(number, frame)

    for number in handlers:
        signal.signal(number, handle)
