"""A table's open page, which makes the requests that static/js/table.js would."""

import asyncio
import random
import re
import secrets
from contextlib import asynccontextmanager, suppress
from html import unescape
from urllib.parse import urlencode

from tests.benchmarks.wire import PATIENCE_SECONDS, Browser

POLL_SECONDS = 3
RETRY_SECONDS = 1

POSITION = re.compile(r'data-revision="(\d+)" data-length="(\d+)"')
MOVE = re.compile(r'<form [^>]*class="move"[^>]* action="([^"]+)"(.*?)</form>', re.S)
FIELD = re.compile(r'<(?:input|button) [^>]*?name="([^"]+)" value="([^"]*)"([^>]*)>')
LIST = re.compile(r'<select name="([^"]+)">.*?<option value="([^"]*)"(?: selected)?>', re.S)
REVEAL = re.compile(r'class="entry answered[^>]* data-sequence="(\d+)"')


class Page:
    def __init__(self, port, path, cookies):
        self.browser, self.path = Browser(port, cookies), path
        self.revision = self.length = 0
        self.revealed = 0  # the newest reveal whose HTML has arrived, by its place in the log
        self.html = ""
        self.acknowledged = []  # the forms that the server said it took
        self.failures = []
        self.requests = 0
        self._heard = self._posting = 0
        self._is_streaming = self._is_failing = False
        self._wanted, self._changed = asyncio.Event(), asyncio.Event()
        self._tasks = []

    async def open(self):
        reply = await self.browser.get(self.path)
        assert reply.status == 200, f"{self.path} answered {reply.status}."
        self.show(reply.text)
        self.stream_path = re.search(r'data-stream="([^"]+)"', self.html)[1]
        loops = self._listen(), self._refresh(), self._poll()
        self._tasks = [asyncio.create_task(loop) for loop in loops]
        await self.until(lambda: self.requests)

    async def close(self):
        for task in self._tasks:
            task.cancel()
        for task in self._tasks:
            with suppress(asyncio.CancelledError):
                await task
        self.browser.close()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    def fill_in(self):
        """The address and fields of an unanswered question, with random picks; or None."""
        for action, form in MOVE.findall(self.html):
            if "sealed-choice" not in form:
                fields = [(n, v) for n, v, rest in FIELD.findall(form) if "disabled" not in rest]
                random.shuffle(fields)
                picked = dict(fields + LIST.findall(form)) | {"nonce": secrets.token_hex(16)}
                return action, {unescape(name): unescape(value) for name, value in picked.items()}
        return None

    async def submit(self, action, fields):
        """Whether the server acknowledged it."""
        self._posting += 1
        reply = await self._fetch(self.browser.post(action, urlencode(fields), self.headers))
        self._posting -= 1
        if reply:
            self.acknowledged.append(fields)
            self._catch_up()
        else:
            self._wanted.set()
        return bool(reply)

    async def _fetch(self, request):
        try:
            reply = await request
        except OSError as error:
            reply, self._is_failing = None, True
            self.failures.append(type(error).__name__)
        else:
            self._is_failing = reply.status >= 500
            if reply.status not in (200, 204):
                self.failures.append(reply.status)
                reply = None
            elif int(reply.headers.get("tabletop-revision", 0)) > self.revision:
                self.show(reply.text)
        self.requests += 1
        self._changed.set()
        return reply

    @property
    def headers(self):
        seen = f"{self.revision} {self.length}"
        headers = {"HX-Request": "true", "Tabletop-Signed-In": "yes", "Tabletop-Seen": seen}
        token = self.browser.cookies.get("csrftoken")
        return headers | {"X-CSRFToken": token} if token else headers

    def show(self, html):
        self.html = html
        self.revision, self.length = map(int, POSITION.search(html).groups())
        self.revealed = max([self.revealed, *map(int, REVEAL.findall(html))])

    def _catch_up(self):
        if not self._posting and self._heard > self.revision:
            self._wanted.set()

    def _hear(self, chunk):
        if not self._is_streaming:
            self._is_streaming = True
            self._wanted.set()
        if revisions := re.findall(rb"event: revision\ndata: (\d+)\n", chunk):
            self._heard = int(revisions[-1])
            self._catch_up()

    async def _listen(self):
        while True:
            with suppress(OSError):
                await self.browser.stream(self.stream_path, self._hear)
            self._is_streaming = False
            self._wanted.set()
            await asyncio.sleep(RETRY_SECONDS)

    async def _refresh(self):
        """One at a time, with one more queued, as `hx-sync="this:queue last"` has it."""
        while await self._wanted.wait():
            self._wanted.clear()
            await self._fetch(self.browser.get(f"{self.path}live/", self.headers))

    async def _poll(self):
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._is_failing or not self._is_streaming:
                self._wanted.set()


@asynccontextmanager
async def opened(tables, *ports):
    """Everybody's page at each of `seeding`'s tables. A table's pages take the ports in turn."""
    rooms = [
        [
            Page(ports[number % len(ports)], table["path"], cookies)
            for number, cookies in enumerate(table["people"])
        ]
        for table in tables
    ]
    try:
        await asyncio.gather(*(page.open() for pages in rooms for page in pages))
        yield rooms
    finally:
        await asyncio.gather(*(page.close() for pages in rooms for page in pages))
