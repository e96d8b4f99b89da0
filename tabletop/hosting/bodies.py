"""Reads a request's body before Django is called, so that a slow upload holds no thread."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

from encounters.live.stream import Receive, Scope, Send, refuse

CHUNK = 256 * 1024
PATIENCE_SECONDS = 60.0


class TooLarge(Exception):
    pass


async def with_whole_body(
    app: Callable[[Scope, Receive, Send], Awaitable[None]],
    scope: Scope,
    receive: Receive,
    send: Send,
) -> None:
    with SpooledTemporaryFile(max_size=CHUNK) as body:
        try:
            size = await _read(scope, receive, body)
        except TooLarge:
            limit = settings.MAX_REQUEST_BYTES // 2**20
            reason = f"That is too large to send: the limit is {limit} MB. Nothing was changed."
            await refuse(send, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        except (TimeoutError, ConnectionError):
            # Half a form must never be acted on as if it were all of it.
            await refuse(send, HTTPStatus.REQUEST_TIMEOUT, "That never finished arriving.")
        else:
            body.seek(0)

            async def replay() -> dict[str, Any]:
                chunk = body.read(CHUNK)
                return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

            # Django reads only as much as this header says, and a chunked body has none.
            headers = [header for header in scope["headers"] if header[0] != b"content-length"]
            headers.append((b"content-length", b"%d" % size))
            await app(scope | {"headers": headers}, replay, send)


async def _read(scope: Scope, receive: Receive, body: IO[bytes]) -> int:
    declared = dict(scope["headers"]).get(b"content-length", b"0")
    if int(declared) > settings.MAX_REQUEST_BYTES:
        raise TooLarge
    while True:
        async with asyncio.timeout(PATIENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body.write(message.get("body", b""))
        if body.tell() > settings.MAX_REQUEST_BYTES:
            raise TooLarge
        if not message.get("more_body"):
            return body.tell()
