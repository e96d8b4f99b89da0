"""Whether a turn and a page of the log cost more in a long fight, or on a large site."""

import json
import time

import uvloop

from tests.benchmarks.pages import opened
from tests.benchmarks.playing import medians, play_round

SHORT, LONG = 100, 10_000  # entries
FEW, MANY = 50, 50_000  # tables


def growth(bench):
    by_log, by_site = {}, {}
    for site in bench.sites:
        small, large = bench.new_site(site.database), bench.new_site(site.database)
        [usual] = small.seed("crowded_site", FEW, SHORT)
        crowded, long = large.seed("crowded_site", MANY, SHORT, LONG)
        with small.serve() as one, large.serve() as other:
            tables = [(usual, one.port), (crowded, other.port), (long, other.port)]
            found = uvloop.run(_time(*tables, times=round(bench.seconds * 12)))
        counts = _queries(small, usual) + _queries(large, crowded, long)
        usual, crowded, long = map(dict.__or__, found, counts)
        for name, figures in {"usual": usual, "many tables": crowded, "long log": long}.items():
            bench.note("growth", f"{site}, {name}", figures)
        by_log[site], by_site[site] = (crowded, long), (usual, crowded)
    _compare(bench, f"at {LONG:,} entries against {SHORT}", by_log)
    _compare(bench, f"at {MANY:,} tables against {FEW}", by_site)


async def _time(*tables, times):
    async with (
        opened([tables[0][0]], tables[0][1]) as [usual],
        opened([table for table, _ in tables[1:]], tables[1][1]) as others,
    ):
        logs = await medians(_read_log, [usual, *others], laps=times)
        turns = await medians(play_round, [usual, *others], laps=times)
    return [{"log_ms": log, "turn_ms": turn} for log, turn in zip(logs, turns, strict=True)]


async def _read_log(pages):
    page, start = pages[0], time.perf_counter()
    reply = await page.browser.get(f"{page.path}log/?entry={page.length}")
    taken = (time.perf_counter() - start) * 1000
    assert f'id="entry-{page.length}"' in reply.text, f"The log answered {reply.status}."
    return taken


def _queries(site, *tables):
    return site.run("tests.benchmarks.queries", json.dumps(tables))


def _compare(bench, sizes, pairs):
    cells, is_met = {}, True
    for site, (small, large) in pairs.items():
        words = []
        for what, name in {"turn": "turn", "log": "log page"}.items():
            ratio = large[f"{what}_ms"] / small[f"{what}_ms"]
            was, now = small[f"{what}_queries"], large[f"{what}_queries"]
            words.append(f"{name} {ratio:.2f} times, {now} queries against {was}")
            is_met &= ratio <= 1.2 and now == was
        cells[site] = "; ".join(words)
    target = "within 1.2 times; the same number of queries"
    bench.row(f"A turn and a log page, {sizes}", cells, target, is_met=is_met)
