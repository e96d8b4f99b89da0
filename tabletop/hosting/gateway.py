"""Hands requests to Django whole, and takes its replies whole, so a slow client holds no thread."""

import asyncio
import multiprocessing
from contextlib import closing, suppress
from contextvars import Context
from functools import partial
from http import HTTPStatus
from io import BytesIO
from itertools import cycle
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http.response import HttpResponseBase

from encounters.live.stream import Receive, Scope, Send, refuse
from tabletop.hosting.threads import LONG_QUEUE, Threads

CHUNK = 256 * 1024  # A larger body waits in a temporary file.
PATIENCE_SECONDS = 60.0
BEHIND = LONG_QUEUE  # its released name


class TooLarge(Exception):
    pass


class Gateway:
    """Django's WSGI handler as an ASGI app. Its ASGI handler takes a thread for each request."""

    def __init__(self, threads: Threads) -> None:
        self._threads = threads
        self._django = WSGIHandler()
        self._hangs_up = cycle([True, False, False, False])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(CHUNK) as body, SpooledTemporaryFile(CHUNK) as reply:
            try:
                await _read(scope, receive, body)
            except TooLarge:
                limit = settings.MAX_REQUEST_BYTES // 2**20
                reason = f"That is too large to send: the limit is {limit} MB. Nothing was changed."
                await refuse(send, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
            except (TimeoutError, ConnectionError):
                # Half a form must never be acted on as if it were all of it.
                await refuse(send, HTTPStatus.REQUEST_TIMEOUT, "That never finished arriving.")
            else:
                # In a context of its own, so that nothing set in one request is left for the next.
                answer = partial(Context().run, self._answer, _environ(scope, body), reply)
                start = await self._threads.run(answer)
                if self._should_hand_on():
                    start["headers"].append((b"connection", b"close"))
                await send(start)
                with suppress(TimeoutError):  # uvicorn hangs up on an unfinished reply.
                    await _write(send, reply)

    async def consult(self, scope: Scope) -> HttpResponseBase:
        """Django's response to a GET, for the server to act on rather than to send."""

        def answer() -> HttpResponseBase:
            body = BytesIO()
            with closing(self._django(_environ(scope, body), lambda *_: body.write)) as response:
                return response

        return await self._threads.run(partial(Context().run, answer))

    def _should_hand_on(self) -> bool:
        """A connection stays with the worker that took it, and one worker can take a whole crowd.

        So a worker that is behind hangs up now and then, and an idle one takes the next connection.
        """
        is_worker = multiprocessing.parent_process() is not None
        return is_worker and self._threads.is_behind() and next(self._hangs_up)

    def _answer(self, environ: dict[str, Any], reply: IO[bytes]) -> dict[str, Any]:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], _: Any = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(n.encode(), v.strip().encode("latin-1")) for n, v in headers]

        with closing(self._django(environ, start_response)) as chunks:
            for chunk in chunks:
                reply.write(chunk)
        return start


async def _read(scope: Scope, receive: Receive, body: IO[bytes]) -> None:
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
            return


async def _write(send: Send, reply: IO[bytes]) -> None:
    size, has_more = reply.tell(), True
    reply.seek(0)
    while has_more:
        chunk = reply.read(CHUNK)
        has_more = reply.tell() < size
        async with asyncio.timeout(PATIENCE_SECONDS):
            await send({"type": "http.response.body", "body": chunk, "more_body": has_more})


def _environ(scope: Scope, body: IO[bytes]) -> dict[str, Any]:
    environ: dict[str, Any] = {}
    for name, value in scope["headers"]:
        # With an underscore, a client's header could pass for one that a proxy sets.
        if b"_" not in name:
            key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            earlier = environ[key] + ("; " if name == b"cookie" else ",") if key in environ else ""
            environ[key] = earlier + value.decode("latin-1")
    # The length is measured, since a chunked body declares none.
    environ.pop("HTTP_CONTENT_LENGTH", None)
    environ["CONTENT_LENGTH"] = str(body.tell())
    environ["CONTENT_TYPE"] = environ.pop("HTTP_CONTENT_TYPE", "")
    body.seek(0)
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.input": body,
        "wsgi.url_scheme": scope["scheme"],
    }
