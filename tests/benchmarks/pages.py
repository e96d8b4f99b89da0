"""A table's open page, which makes the requests that static/js/table.js would."""

import asyncio
import random
import re
import secrets
import time
from contextlib import asynccontextmanager, suppress
from html import unescape
from urllib.parse import urlencode

from encounters.display.decks import name_of
from tests.benchmarks.wire import PATIENCE_SECONDS, Browser

POLL_SECONDS = 3
IDLE_POLL_SECONDS = 30
RETRY_SECONDS = 1
LATE_SECONDS = 1  # for the stream to bring a move's outcome

POSITION = re.compile(r'data-revision="(\d+)" data-length="(\d+)"')
MOVE = re.compile(r'<form [^>]*class="move"[^>]* action="([^"]+)"(.*?)</form>', re.S)
FIELD = re.compile(r'<(?:input|button) [^>]*?name="([^"]+)" value="([^"]*)"([^>]*)>')
LIST = re.compile(r'<select name="([^"]+)">.*?<option value="([^"]*)"(?: selected)?>', re.S)
CARDS = re.compile(r' id="card-([^"]+)"|<li data-held="([^"]+)"')
UPDATE = b"event: update\ndata:"
REVEAL = re.compile(r'class="entry answered[^>]* data-sequence="(\d+)"')


class Page:
    def __init__(self, port, path, cookies):
        self.browser, self.path = Browser(port, cookies), path
        self.revision = self.length = 0
        self.revealed = 0  # the newest reveal whose HTML has arrived, by its place in the log
        self.reveals = {}  # when each one's did, by a clock that processes share
        self.html, self.cards = "", []
        self.received = 0  # bytes of updates, before compression
        self.acknowledged = []  # the forms that the server said it took
        self.failures = []
        self.requests = 0
        self._posting = self._expected = 0
        self._unread, self._pushed, self._refreshed_at = b"", [], time.monotonic()
        self._is_streaming = self._is_stream_late = self._is_failing = self._is_signed_in = False
        self._wanted, self._changed = asyncio.Event(), asyncio.Event()
        self._tasks = []

    async def open(self):
        reply = await self.browser.get(self.path)
        assert reply.status == 200, f"{self.path} answered {reply.status}."
        self.show(reply.text)
        self.stream_path = re.search(r'data-stream="([^"]+)"', self.html)[1]
        self._is_signed_in = "data-signed-in" in self.html
        query = "?table=" + re.search(r'data-code="([^"]+)"', self.html)[1]
        self.updates_path = self.stream_path + query + "&signed-in" * self._is_signed_in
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

    async def until(self, condition, seconds=PATIENCE_SECONDS):
        async with asyncio.timeout(seconds):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    def fill_in(self):
        """The address and fields of an unanswered question, with random picks; or None."""
        if self.revision < self._expected:
            return None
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
        headers, sent_at = self.headers, time.monotonic()
        if self._is_streaming and not self._is_stream_late:
            headers["Tabletop-Following"] = "yes"
        reply = await self._fetch(self.browser.post(action, urlencode(fields), headers))
        self._posting -= 1
        self._show_pushed()
        if reply:
            self.acknowledged.append(fields)
            revision = int(reply.headers.get("tabletop-revision", 0))
            await self._expect(revision, took=time.monotonic() - sent_at)
        else:
            self._wanted.set()
        return bool(reply)

    async def _expect(self, revision, took):
        self._expected = revision
        try:
            await self.until(lambda: self.revision >= revision, LATE_SECONDS + 2 * took)
        except TimeoutError:
            self._is_stream_late = True
            self._wanted.set()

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
            elif html := reply.text:
                self.received += len(html.encode())
                if int(reply.headers["tabletop-revision"]) > self.revision:
                    self.show(html)
        self.requests += 1
        self._changed.set()
        return reply

    @property
    def headers(self):
        seen, cards = f"{self.revision} {self.length}", " ".join(self.cards)
        headers = {"HX-Request": "true", "Tabletop-Seen": seen, "Tabletop-Cards": cards}
        if self._is_signed_in:
            headers["Tabletop-Signed-In"] = "yes"
        token = self.browser.cookies.get("csrftoken")
        return headers | {"X-CSRFToken": token} if token else headers

    def show(self, html):
        runs = [[new] if new else self._held(name) for new, name in CARDS.findall(html)]
        if not all(runs):
            self._wanted.set()
            return
        self.html, self.cards = html, [mark for run in runs for mark in run]
        self.revision, self.length = map(int, POSITION.search(html).groups())
        for sequence in map(int, REVEAL.findall(html)):
            self.reveals.setdefault(sequence, time.monotonic())
            self.revealed = max(self.revealed, sequence)
        self._changed.set()

    def _held(self, name):
        first, length, _ = name.split()
        run = self.cards[self.cards.index(first) :][: int(length)] if first in self.cards else []
        return run if run and name_of(run) == name else []

    def _show_pushed(self):
        while self._pushed and not self._posting:
            revisions, _, html = self._pushed.pop(0).partition("\n")
            since, revision = map(int, revisions.split())
            if since > self.revision:
                self._wanted.set()
            elif revision > self.revision:
                self._refreshed_at = time.monotonic()
                self.show(html)

    def _hear(self, chunk):
        if not self._is_streaming:
            self._is_streaming = True
            self._wanted.set()
        self.received += len(chunk)
        *events, self._unread = (self._unread + chunk).split(b"\n\n")
        for event in events:
            if event.startswith(UPDATE):
                self._is_stream_late = False
                self._pushed.append(event.removeprefix(UPDATE).replace(b"\ndata: ", b"\n").decode())
        self._show_pushed()

    async def _listen(self):
        while True:
            with suppress(OSError):
                await self.browser.stream(self.updates_path, self._hear)
            self._is_streaming, self._unread = False, b""
            self._wanted.set()
            await asyncio.sleep(RETRY_SECONDS)

    async def _refresh(self):
        """One at a time, with one more queued, as `hx-sync="this:queue last"` has it."""
        while await self._wanted.wait():
            self._wanted.clear()
            self._refreshed_at = time.monotonic()
            await self._fetch(self.browser.get(f"{self.path}live/", self.headers))

    async def _poll(self):
        while True:
            await asyncio.sleep(POLL_SECONDS)
            is_overdue = self._is_stream_late and self.revision < self._expected
            is_well = self._is_streaming and not self._is_failing and not is_overdue
            if not is_well or time.monotonic() - self._refreshed_at > IDLE_POLL_SECONDS:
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
