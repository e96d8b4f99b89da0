import os
from contextlib import closing
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from rulesets.engine.contract import Illegal
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem
from rulesets.lab.bots import BOTS
from rulesets.lab.simulation import CHUNK, ROUND_CAP, Experiment, check, chunks, empty_tally
from rulesets.lab.solver import shelf
from rulesets.lab.tally import Tally

from ._lab import LabCommand, follow

FIGHTS_A_CORE = 2500  # fewer aren't worth starting a process for
MOST_CORES = 61  # all that Windows allows a pool


class Command(LabCommand):
    help = "Has bots play a scenario's matchup many times, and reports who wins."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--fights", type=int, default=10_000, metavar="N", help="Default: %(default)s.")
        add("--seed", type=int, default=0, metavar="S", help="The same seed gives the same result.")
        add(
            "--bots",
            default="expert",
            help=f"{', '.join(BOTS)}: one for all seats, or one for each, as in hard,easy.",
        )
        add(
            "--max-rounds",
            type=int,
            default=ROUND_CAP,
            metavar="N",
            help="A longer fight counts as unfinished. Default: %(default)s.",
        )
        add("--cores", type=int, metavar="N", help="Default: all of them, for a long run.")
        add("--events", action="store_true", help="Also count how often each rule came up.")

    def study(self, system: AnySystem, setup: Setup, options: dict[str, Any]) -> None:
        bots = tuple(name.strip().lower() for name in options["bots"].split(","))
        experiment = Experiment(
            setup, bots, options["seed"], options["max_rounds"], options["events"]
        )
        fights = options["fights"]
        check(system, experiment, fights)
        size, cores = CHUNK, cores_for(fights, options["cores"])
        if experiment.has_hard_bot:
            follow(shelf.working_out(system, setup), is_silent=options["json"])
            if not shelf.find(system, setup):  # Each move is then a search.
                size, cores = 1, cores_for(fights * FIGHTS_A_CORE // 10, options["cores"])
        run = chunks(system, experiment, fights, cores=cores, size=size)

        tally = empty_tally(experiment)
        bar = tqdm(total=fights, unit=" fights", disable=options["json"])
        with bar, closing(run):
            for chunk in run:
                tally += chunk
                bar.update(chunk.fights)

        if options["json"]:
            self.print_json(tally.summary() | ({"events": events(tally)} if tally.events else {}))
            return
        self.print(f"{system.name}: {fights:,} fights, seed {experiment.seed}, {', '.join(bots)}")
        self.print_tally(tally)
        if spread := tally.spread:
            self.print(
                f"{system.round_name}s: {spread.mean:.1f} on average, median {spread.median}, "
                f"mostly {spread.p10} to {spread.p90}, all from {spread.min} to {spread.max}."
            )
        if tally.events:
            self.print_events(tally)

    def print_events(self, tally: Tally) -> None:
        rows = [
            (
                f"{effect.rule} ({effect.who})" if effect.who else effect.rule,
                f"{effect.times / tally.fights:.2f}",
                f"{effect.happened.share:.1%}",
                f"{effect.won.share:.1%}" if effect.won else "",
            )
            for effect in tally.effects
        ]
        self.print("")
        self.print_table([("Rule", "Times a fight", "In fights", "Then wins"), *rows])


def events(tally: Tally) -> list[dict[str, Any]]:
    return [
        {
            "rule": effect.rule,
            "who": effect.who or None,
            "times": effect.times,
            "happened": effect.happened.share,
            "won": effect.won.share if effect.won else None,
        }
        for effect in tally.effects
    ]


def cores_for(fights: int, asked: int | None) -> int:
    if asked is None:
        free = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(free or 1, max(fights // FIGHTS_A_CORE, 1), MOST_CORES)
    if not 1 <= asked <= MOST_CORES:
        raise Illegal(f"The number of cores must be from 1 to {MOST_CORES}.")
    return asked
