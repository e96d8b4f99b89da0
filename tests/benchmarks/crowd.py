"""A final: a thousand pages watch one public duel. They run in a process of their own, so that
reading their streams doesn't hold up the players' pages."""

import asyncio
import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import uvloop

from tests.benchmarks import processes
from tests.benchmarks.pages import Page, opened
from tests.benchmarks.playing import play_round

WATCHERS = 1000
ARRIVING = 20  # at once
ZONES = ["America/Los_Angeles", "America/New_York", "Europe/London", "Europe/Paris", "Asia/Tokyo"]
BURST = 12  # rounds, one straight after another
MOST_MS, MOST_SLOWDOWN = 1000, 1.5

_loop, _pages = None, []  # of the watchers' process


def crowd(bench):
    for name, accounts in ("crowd", 0), ("signed_in_crowd", WATCHERS):
        found = {site: _measure(site, accounts, round(bench.seconds)) for site in bench.sites}
        for site, figures in found.items():
            bench.note(name, site, figures)
        seen_ms, slowdown = (max(f[key] for f in found.values()) for key in ("seen_ms", "slowdown"))
        bench.figures |= {f"{name}_seen_ms": round(seen_ms), f"{name}_slowdown": round(slowdown, 2)}
        cell = "all see it in {seen_ms:.0f} ms; the players' own takes {slowdown:.2f} times as long"
        bench.row(
            f"A reveal before {WATCHERS:,} signed-{'in' if accounts else 'out'} watchers",
            {site: cell.format(**figures) for site, figures in found.items()},
            f"within {MOST_MS:,} ms; within {MOST_SLOWDOWN} times",
            is_met=seen_ms <= MOST_MS and slowdown <= MOST_SLOWDOWN,
        )


def _measure(site, accounts, laps):
    tables = site.seed("finals", 2, accounts)
    with (
        site.serve() as server,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as stands,
    ):
        stands.submit(_arrive, server.port, tables[0]).result()
        try:
            return uvloop.run(_play(server, tables, stands, laps))
        finally:
            stands.submit(_leave).result()


async def _play(server, tables, stands, laps):
    """The watched duel and one like it take turns: a single round, and then a burst of them."""
    times = {(is_watched, rounds): [] for is_watched in (True, False) for rounds in (1, BURST)}
    seen, cpu = [], []
    async with opened(tables, server.port) as (final, unwatched):
        for _ in range(BURST):
            await play_round(unwatched)
        for _ in range(laps):
            for rounds in 1, BURST:
                # Each begins on a server that has been idle for as long.
                await asyncio.sleep(0.1)
                times[False, rounds] += [await play_round(unwatched) for _ in range(rounds)]
                watching = asyncio.wrap_future(stands.submit(_watch, final[0].revealed, rounds))
                before, sent = processes.cpu_ms(server.process.pid), []
                await asyncio.sleep(0.1)
                for _ in range(rounds):
                    sent.append(time.monotonic())
                    times[True, rounds].append(await play_round(final))
                arrivals, requests = await watching
                seen += [(end - start) * 1000 for start, end in zip(sent, arrivals, strict=True)]
                if rounds == 1:
                    cpu.append(processes.cpu_ms(server.process.pid) - before)
    ratios = {n: median(times[True, n]) / median(times[False, n]) for n in (1, BURST)}
    return {
        "seen_ms": max(seen),
        "seen_p50_ms": median(seen),
        "slowdown": max(ratios.values()),
        "slowdown_of_a_round": ratios[1],
        "slowdown_of_a_burst": ratios[BURST],
        "mean_slowdown_of_a_burst": sum(times[True, BURST]) / sum(times[False, BURST]),
        "cpu_ms_a_round": median(cpu),
        "requests_a_watcher": requests / WATCHERS,
    }


def _arrive(port, table):
    global _loop
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8 * WATCHERS), most))
    for number, cookies in enumerate(table["fans"] or [{}] * WATCHERS):
        _pages.append(Page(port, table["path"], cookies | {"tz": ZONES[number % len(ZONES)]}))

    async def open_pages():
        for start in range(0, WATCHERS, ARRIVING):
            await asyncio.gather(*(page.open() for page in _pages[start : start + ARRIVING]))

    _loop = uvloop.new_event_loop()
    _loop.run_until_complete(open_pages())


def _watch(after, rounds):
    """When the last page had each of the next reveals, and the requests made since arriving."""

    def arrivals(page):
        return [at for sequence, at in sorted(page.reveals.items()) if sequence > after]

    async def watch():
        for page in _pages:
            await page.until(lambda page=page: len(arrivals(page)) == rounds)

    _loop.run_until_complete(watch())
    assert not any(page.failures for page in _pages)
    latest = list(map(max, zip(*map(arrivals, _pages), strict=True)))
    return latest, sum(page.requests - 1 for page in _pages)


def _leave():
    for page in _pages:
        _loop.run_until_complete(page.close())
