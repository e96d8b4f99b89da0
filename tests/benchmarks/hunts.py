"""A turn in a large party against a small one, with everybody's page open."""

import asyncio
from statistics import mean

import uvloop

from tests.benchmarks.pages import opened
from tests.benchmarks.playing import medians, play_round

SMALL, LARGE = 4, 40  # seats
ROUNDS = 3  # over which a turn's size is averaged
MOST_KB = 150


def hunts(bench):
    cells, ratios, sizes = {}, [], {}
    for site in bench.sites:
        tables = site.seed("hunts", SMALL, LARGE)
        with site.serve() as server:
            small, large = uvloop.run(_play(server, tables, turns=round(bench.seconds * 4)))
        bench.note("hunts", f"{site}, {SMALL} seats", small)
        bench.note("hunts", f"{site}, {LARGE} seats", large)
        sizes[site] = large["turn_kb"]
        ratios.append(large["p50_ms"] / small["p50_ms"])
        cells[site] = f"{ratios[-1]:.1f} times: {large['p50_ms']:.0f} ms against "
        cells[site] += f"{small['p50_ms']:.0f}"
    bench.row(
        f"A turn of a {LARGE}-seat hunt against a {SMALL}-seat one, until everyone has seen it",
        cells,
        f"no worse than linear: {LARGE // SMALL} times",
        is_met=max(ratios) <= LARGE / SMALL,
    )
    bench.figures["big_hunt_turn_kb"] = round(max(sizes.values()), 1)
    bench.row(
        f"What that turn sends to all {LARGE} pages, before compression",
        {site: f"{size:.0f} KB" for site, size in sizes.items()},
        f"under {MOST_KB} KB",
        is_met=max(sizes.values()) < MOST_KB,
    )


async def _play(server, tables, turns):
    async with opened(tables, server.port) as rooms:
        times = await medians(play_round, rooms, laps=turns)
        # Whole rounds, so that the monster's turns and the rounds' ends are in it.
        sizes = [mean([await _kilobytes(pages) for _ in pages * ROUNDS]) for pages in rooms]
    return [{"p50_ms": ms, "turn_kb": kb} for ms, kb in zip(times, sizes, strict=True)]


async def _kilobytes(pages):
    before = sum(page.received for page in pages)
    await play_round(pages)
    await asyncio.sleep(0.02)  # for anything that a page still asks for
    return (sum(page.received for page in pages) - before) / 1000
