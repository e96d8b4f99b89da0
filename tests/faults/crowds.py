"""Duelists who play on through whatever a test does to their server."""

import asyncio
import threading
from contextlib import AsyncExitStack

from tests.benchmarks.pages import opened
from tests.servers import wait_until

MOST_TRIES = 20_000  # for each player, should a test forget them


class Crowd:
    """Each table has two players' pages, and a third that only watches. They have a thread."""

    def __init__(self, host, tables):
        self._host = host
        self._tables = [
            table | {"people": [*table["people"], table["people"][0]]}
            for table in host.seed("duels", tables)
        ]
        self._stack, self._players = AsyncExitStack(), []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.rest()
        self.run(self._stack.aclose())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def sit_down(self, *ports):
        self.rooms = self.run(self._stack.enter_async_context(opened(self._tables, *ports)))
        self.pages = [page for pages in self.rooms for page in pages]

    def play(self):
        self._is_resting = False
        self._players = [
            asyncio.run_coroutine_threadsafe(self._keep_playing(page), self._loop)
            for pages in self.rooms
            for page in pages[:2]
        ]

    def rest(self):
        self._is_resting = True
        for player in self._players:
            player.result()

    @property
    def failures(self):
        return [failure for page in self.pages for failure in page.failures]

    def wait_for_rounds(self, count=1):
        """Until every player has had this many more choices acknowledged."""
        goals = {page: len(page.acknowledged) + count for ps in self.rooms for page in ps[:2]}
        wait_until(lambda: all(len(p.acknowledged) >= goal for p, goal in goals.items()), 90)

    def assert_nothing_is_lost(self, *, pages_catch_up=True):
        """Returns how many rounds the logs hold."""
        self.rest()
        stored = self._host.run("tests.faults.audit")
        for pages in self.rooms:
            table = stored[pages[0].path]
            assert table["resolved"] == list(range(1, table["prompt"]))
            told = [
                [int(form["prompt"]), int(form["pick.action"]), form["nonce"]]
                for page in pages
                for form in page.acknowledged
            ]
            assert told
            assert [choice for choice in told if choice not in table["choices"]] == []
        if pages_catch_up:
            wait_until(lambda: all(p.revision == stored[p.path]["revision"] for p in self.pages))
        return sum(len(table["resolved"]) for table in stored.values())

    async def _keep_playing(self, page):
        form = None
        for _ in range(MOST_TRIES):
            if self._is_resting:
                return
            if asked := page.fill_in():
                # After a failure the form is still filled in, and its player sends it again.
                form = form if form and form[1]["prompt"] == asked[1]["prompt"] else asked
                if await page.submit(*form):
                    form = None
                    continue
            await asyncio.sleep(0.1 if asked else 0.02)
