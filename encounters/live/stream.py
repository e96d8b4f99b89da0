"""The stream itself: bare ASGI, because a Django view would hold a thread and a connection."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings

from encounters.addresses import household, is_this_machine
from encounters.live.audiences import Audiences
from encounters.live.hub import Watcher, hub
from encounters.live.tokens import channel_at

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

HEARTBEAT_SECONDS = 20.0  # Proxies commonly drop a connection after a silent minute.
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
    (b"x-content-type-options", b"nosniff"),
]


async def stream(
    scope: Scope, receive: Receive, send: Send, audiences: Audiences[Any] | None = None
) -> None:
    """Revision numbers; or with `?table=CODE`, that table's updates, for those who may watch it."""
    channel = channel_at(scope["path"])
    address = household((scope.get("client") or [""])[0])
    if scope["method"] != "GET":
        await refuse(send, HTTPStatus.METHOD_NOT_ALLOWED, "A stream can only be read.")
    elif channel is None:
        await refuse(send, HTTPStatus.FORBIDDEN, "That stream isn't known. Reload the page.")
    elif not hub.is_open or hub.streams >= settings.MAX_STREAMS:
        await refuse(send, HTTPStatus.SERVICE_UNAVAILABLE, "No room for another live page now.")
    elif _has_too_many(address):
        limit = settings.MAX_STREAMS_PER_ADDRESS
        reason = f"One address may have {limit} live pages open. Close some tabs."
        await refuse(send, HTTPStatus.TOO_MANY_REQUESTS, reason)
    elif audiences and (codes := parse_qs(scope["query_string"].decode("latin-1")).get("table")):
        with hub.streaming(address) as watcher:
            if follower := await audiences.admit(scope, codes[0]):
                with audiences.joining(follower, watcher):
                    await _keep_open(receive, send, watcher)
            else:
                await refuse(send, HTTPStatus.NOT_FOUND, "That table isn't here for you to watch.")
    else:
        with hub.watching(channel, address) as watcher:
            await _keep_open(receive, send, watcher)


async def _keep_open(receive: Receive, send: Send, watcher: Watcher) -> None:
    """Watching begins before the page hears that it is connected, so nothing falls between."""
    leaving = asyncio.create_task(_end_on_disconnect(receive, watcher))
    try:
        await _send_events(send, watcher)
    finally:
        leaving.cancel()


def _has_too_many(address: str) -> bool:
    # This machine's address is everybody's when a tunnel or an undeclared proxy is in front.
    crowded: bool = hub.streams_from[address] >= settings.MAX_STREAMS_PER_ADDRESS
    return crowded and not is_this_machine(address)


async def _send_events(send: Send, watcher: Watcher) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    text = b"retry: 1000\n\n"
    while not watcher.ended:
        await send({"type": "http.response.body", "body": text, "more_body": True})
        revision = await watcher.next_revision(within=HEARTBEAT_SECONDS)
        if revision is None:
            text = watcher.take_update() or b":\n\n"
        else:
            text = b"event: revision\ndata: %d\n\n" % revision
    await send({"type": "http.response.body"})


async def _end_on_disconnect(receive: Receive, watcher: Watcher) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    watcher.end()


async def refuse(send: Send, status: HTTPStatus, reason: str) -> None:
    body = f"{reason}\n".encode()
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
    ]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": body})
