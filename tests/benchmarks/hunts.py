"""A turn in a large party against a small one, with everybody's page open."""

from statistics import median

import uvloop

from tests.benchmarks.pages import opened
from tests.benchmarks.playing import play_round

SMALL, LARGE = 4, 40  # seats
WARM_UP = 3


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
    """The tables take turns, so that whatever else the machine is doing slows them alike."""
    async with opened(tables, server.port) as rooms:
        laps = [[await play_round(pages) for pages in rooms] for _ in range(WARM_UP + turns)]
    return [{"p50_ms": median(taken)} for taken in zip(*laps[WARM_UP:], strict=True)]
