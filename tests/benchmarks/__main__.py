"""Measures the real server over HTTP on loopback, with throwaway data and durable commits."""

import argparse
import json
import os
import sys
import tempfile
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from tests.benchmarks import (
    crowd,
    duels,
    growth,
    hunts,
    neighbours,
    portraits,
    rulebooks,
    simulation,
    solver,
    watchers,
)
from tests.benchmarks.peer import Peer
from tests.benchmarks.sites import Site
from tests.postgres import Postgres

ROWS = {
    "reveal": duels.reveal,
    "throughput": duels.throughput,
    "paced": duels.paced,
    "watchers": watchers.watchers,
    "crowd": crowd.crowd,
    "growth": growth.growth,
    "hunts": hunts.hunts,
    "neighbours": neighbours.neighbours,
    "portraits": portraits.portraits,
}
DATABASES = ["sqlite", "postgres"]


class Bench:
    """What the rows share, each started when first needed, and what they found."""

    def __init__(self, options, stack):
        self._options, self._stack = options, stack
        self.seconds = options.seconds
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tabletop-")))
        self.figures = {"reveal_p50_ratio": None, "throughput_ratio": None}
        self._rows = []

    @cached_property
    def postgres(self):
        return self._stack.enter_context(Postgres.temporary(durable=True))

    @cached_property
    def peer(self):
        return self._options.peer and Peer(self._options.peer, self.folder / "peer", self.postgres)

    @cached_property
    def sites(self):
        return [self.new_site(name) for name in DATABASES if name in self._options.databases]

    def new_site(self, database):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        if database == "sqlite":
            return Site(folder)
        return Site(folder, self.postgres, self._options.workers)

    def note(self, row, who, figures):
        rounded = {name: round(value, 2) for name, value in figures.items()}
        self.figures.setdefault(row, {})[str(who)] = rounded
        print(f"{row}, {who}: {json.dumps(rounded)}", file=sys.stderr)

    def ratio(self, name, ours, peers, figure):
        self.figures[name] = peers and round(ours[figure] / peers[figure], 3)
        return self.figures[name]

    def row(self, measure, ours, target, *, is_met, peers=None, ratio=None):
        verdict = {True: "met", False: "missed", None: "needs `--peer`"}[is_met]
        result = f"{ratio:.2f} times: {verdict}" if ratio else verdict
        self._rows.append([measure, *map(ours.get, self.sites), peers or "", target, result])

    def table(self):
        heads = ["Measure", *map(str, self.sites), "Peer", "Target", "Result"]
        lines = [heads, ["---"] * len(heads), *self._rows]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def read_options():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parts = [*ROWS, "simulation", "rulebooks", "solver"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="parts to run")
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--seconds", type=float, default=8, help="of each timed run (default: 8)")
    parser.add_argument(
        "--workers", type=int, default=os.cpu_count(), help="on PostgreSQL (default: one a core)"
    )
    parser.add_argument("--peer", type=Path, metavar="DIR", help="holds the peer's bench.js")
    parser.add_argument("--json", action="store_true", help="end with a line of every figure")
    options = parser.parse_args()
    if not 1 <= options.seconds <= 60:
        parser.error("--seconds must be from 1 to 60.")
    if options.peer and not (options.peer / "bench.js").is_file():
        parser.error(f"{options.peer} has no bench.js.")
    return options


def main():
    options = read_options()
    with ExitStack() as stack:
        bench = Bench(options, stack)
        if rows := [row for name, row in ROWS.items() if name in options.only]:
            for row in rows:
                row(bench)
            print(bench.table(), end="\n\n")
        if "rulebooks" in options.only:
            rulebooks.speed(bench)
            rulebooks.move(bench)
        if "solver" in options.only:
            solver.speed(bench)
    if "simulation" in options.only:
        simulation.report(fights=round(options.seconds * 125))
    if options.json:
        print(json.dumps(bench.figures))


if __name__ == "__main__":
    main()
