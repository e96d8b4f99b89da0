"""Duels at one table and at fifty, beside the peer's."""

import time

import uvloop

from tests.benchmarks import processes
from tests.benchmarks.pages import opened
from tests.benchmarks.playing import percentile, play

TABLES = 50
PACE_SECONDS = 2
WARM_UP_SECONDS = 1.5  # as long as the peer's


def reveal(bench):
    ours, peers = _measure(bench, "reveal", tables=1)
    ratio = bench.ratio("reveal_p50_ratio", ours[0], peers, "p50_ms")
    bench.row(
        "One table: last choice sent until both see the reveal, median",
        _each(bench, ours, lambda run: f"{run['p50_ms']:.1f} ms ({_cost(run)})"),
        "no more than the peer's, on SQLite",
        peers=peers and f"{peers['p50_ms']:.1f} ms ({_cost(peers)})",
        ratio=ratio,
        is_met=peers and ratio <= 1,
    )


def throughput(bench):
    ours, peers = _measure(bench, "throughput", tables=TABLES)
    best = max(ours, key=lambda run: run["rounds_per_s"])
    ratio = bench.ratio("throughput_ratio", best, peers, "rounds_per_s")
    bench.row(
        f"{TABLES} tables flat out, rounds a second",
        _each(bench, ours, lambda run: f"{run['rounds_per_s']:.1f} ({_cost(run)})"),
        "at least 0.7 of the peer's, on the better set-up",
        peers=peers and f"{peers['rounds_per_s']:.1f} ({_cost(peers)})",
        ratio=ratio,
        is_met=peers and ratio >= 0.7 and not best["errors"],
    )


def paced(bench):
    ours, peers = _measure(bench, "paced", tables=TABLES, pace=PACE_SECONDS)
    ratio = bench.ratio("paced_p99_ratio", ours[0], peers, "p99_ms")

    def describe(run):
        return f"{run['p99_ms']:.1f} ms (median {run['p50_ms']:.1f}), {run['errors']} errors"

    bench.row(
        f"{TABLES} tables at a round every {PACE_SECONDS} s, p99",
        _each(bench, ours, describe),
        "no errors; no more than the peer's, on SQLite",
        peers=peers and describe(peers),
        ratio=ratio,
        is_met=peers and ratio <= 1 and not any(run["errors"] for run in ours),
    )


def _measure(bench, name, *, tables, pace=0.0):
    seconds = bench.seconds * (2 if pace else 1)  # A p99 needs more rounds than that gives.
    ours = []
    for site in bench.sites:
        seated = site.seed("duels", tables)
        with site.serve() as server:
            ours.append(uvloop.run(_play(site, server, seated, seconds, pace)))
        bench.note(name, site, ours[-1])
    peers = bench.peer and bench.peer.play(tables, seconds, pace)
    if peers:
        bench.note(name, "peer", peers)
    return ours, peers


async def _play(site, server, tables, seconds, pace):
    async with opened(tables, server.port) as rooms:
        await play(rooms, WARM_UP_SECONDS)
        before = _used(site, server, rooms)
        run = await play(rooms, seconds, pace)
        after = _used(site, server, rooms)
    rounds = len(run.milliseconds)
    assert rounds, f"No round was played.\n{server.output}"
    return {
        "rounds": rounds,
        "rounds_per_s": rounds / run.seconds,
        "p50_ms": percentile(run.milliseconds, 0.5),
        "p99_ms": percentile(run.milliseconds, 0.99),
        "errors": run.errors,
    } | {name: (after[name] - before[name]) / rounds for name in after}


def _used(site, server, rooms):
    return {
        "cpu_ms": processes.cpu_ms(server.process.pid),
        "postgres_cpu_ms": processes.cpu_ms(site.postgres.pid) if site.postgres else 0,
        "client_cpu_ms": time.process_time() * 1000,
        "requests": sum(page.requests for pages in rooms for page in pages),
    }


def _cost(run):
    errors = f", {run['errors']} errors" if run["errors"] else ""
    return f"{run['cpu_ms']:.1f} ms of CPU a round{errors}"


def _each(bench, runs, describe):
    return {site: describe(run) for site, run in zip(bench.sites, runs, strict=True)}
