"""A turn in a large party against a small one, with everybody's page open."""

import uvloop

from tests.benchmarks.pages import opened
from tests.benchmarks.playing import medians, play_round

SMALL, LARGE = 4, 40  # seats


def hunts(bench):
    cells, ratios = {}, []
    for site in bench.sites:
        tables = site.seed("hunts", SMALL, LARGE)
        with site.serve() as server:
            small, large = uvloop.run(_play(server, tables, turns=round(bench.seconds * 4)))
        bench.note("hunts", f"{site}, {SMALL} seats", small)
        bench.note("hunts", f"{site}, {LARGE} seats", large)
        ratios.append(large["p50_ms"] / small["p50_ms"])
        cells[site] = f"{ratios[-1]:.1f} times: {large['p50_ms']:.0f} ms against "
        cells[site] += f"{small['p50_ms']:.0f}"
    bench.row(
        f"A turn of a {LARGE}-seat hunt against a {SMALL}-seat one, until everyone has seen it",
        cells,
        f"no worse than linear: {LARGE // SMALL} times",
        is_met=max(ratios) <= LARGE / SMALL,
    )


async def _play(server, tables, turns):
    async with opened(tables, server.port) as rooms:
        return [{"p50_ms": taken} for taken in await medians(play_round, rooms, laps=turns)]
