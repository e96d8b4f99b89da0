"""What idle pages cost, and how soon the server stops with their streams open."""

import asyncio
import resource
import time
from contextlib import closing

import uvloop

from tests.benchmarks import processes
from tests.benchmarks.pages import opened
from tests.benchmarks.playing import play
from tests.benchmarks.wire import PATIENCE_SECONDS, Browser

WATCHERS = 2000
PROBES = 100


def watchers(bench):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * WATCHERS), most))
    found = {}
    for site in bench.sites:
        tables = site.seed("duels", 8)
        with site.serve() as server:
            found[site] = uvloop.run(_watch(site, server, tables))
        bench.note("watchers", site, found[site])

    cost = "{megabytes:+.0f} MB, {threads:+} threads, {connections:+} connections"
    bench.row(
        f"{WATCHERS:,} idle watchers",
        {site: cost.format(**figures) for site, figures in found.items()},
        "under 100 MB more; no more threads or database connections",
        is_met=all(
            f["megabytes"] < 100 and f["threads"] <= 0 and f["connections"] <= 0
            for f in found.values()
        ),
    )
    bench.row(
        "Stopping, with their streams open",
        {site: f"{figures['stop_s']:.2f} s" for site, figures in found.items()},
        "under 2 s",
        is_met=all(figures["stop_s"] < 2 for figures in found.values()),
    )


async def _watch(site, server, tables):
    async with opened(tables, server.port) as rooms:
        # So that the first figures are of a server whose every process has been at work.
        await play(rooms, 1)
        for _ in range(PROBES):
            with closing(Browser(server.port)) as browser:
                await browser.get("/healthz")
        before, cpu_ms = _held(site, server), processes.cpu_ms(server.process.pid)
        streams = [await _arrive(rooms[n % len(rooms)][0]) for n in range(WATCHERS)]
        after, cpu_ms = _held(site, server), processes.cpu_ms(server.process.pid) - cpu_ms
        assert not any(stream.done() for stream in streams), "The server dropped a watcher."

        start = time.perf_counter()
        server.process.terminate()
        await asyncio.to_thread(server.process.wait, PATIENCE_SECONDS)
        stop_s = time.perf_counter() - start
        await asyncio.gather(*streams)
    grown = {name: after[name] - before[name] for name in after}
    return grown | {"stop_s": stop_s, "cpu_ms_a_watcher": cpu_ms / WATCHERS}


async def _arrive(page):
    """Another tab like this one: its stream, and the connection on which it checks for news."""
    browser, is_open = Browser(page.browser.port, page.browser.cookies), asyncio.Event()
    stream = asyncio.create_task(browser.stream(page.updates_path, lambda _: is_open.set()))
    stream.add_done_callback(lambda _: browser.close())
    await asyncio.wait_for(is_open.wait(), PATIENCE_SECONDS)
    reply = await browser.get(f"{page.path}live/", page.headers)
    assert reply.status in (200, 204), f"A watcher's check was answered {reply.status}."
    return stream


def _held(site, server):
    pid = server.process.pid
    return {
        "megabytes": processes.megabytes(pid),
        "threads": processes.threads(pid),
        "connections": site.count_connections(pid),
    }
