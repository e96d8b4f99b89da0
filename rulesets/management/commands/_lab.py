"""What `simulate` and `odds` share."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from rulesets import registry
from rulesets.engine import scenario
from rulesets.engine.contract import Illegal
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem
from rulesets.lab.solver.progress import Progress
from rulesets.lab.tally import CONFIDENCE, Tally

from .scenario import Command as ScenarioCommand
from .scenario import printable, system_for


def follow(steps: Iterable[Any], *, is_silent: bool) -> Any:
    """Show the solver's progress, and give its last step that is anything else."""
    found = None
    # No rate or time left, since the total grows as positions are found.
    shape = "{desc}: {n:,} of {total:,} |{bar}| {elapsed}"
    with tqdm(desc="listing", total=1, bar_format=shape, disable=is_silent, leave=False) as bar:
        for step in steps:
            if isinstance(step, Progress):
                bar.desc, bar.n, bar.total = step.stage, step.done, step.total
                bar.refresh()
            else:
                found = step
    return found


class LabCommand(ScenarioCommand):
    """Reads one scenario file, ignoring its queues, and prints and refuses as `scenario` does."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="A scenario: its sheets and options.")
        parser.add_argument("--json", action="store_true", help="Print one line of JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            written = scenario.load(options["file"])
            system = system_for(written.ruleset, Path(options["file"]).parent)
            setup = registry.setup_under(system, written.setup(system.version))
            self.study(system, setup, options)
        except Illegal as error:
            self.print_json({"error": str(error)})
            raise CommandError(printable(str(error))) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped.", returncode=130) from None

    def study(self, system: AnySystem, setup: Setup, options: dict[str, Any]) -> None:
        raise NotImplementedError

    def print_json(self, data: dict[str, Any]) -> None:
        super().print_json(msgspec.to_builtins(data))

    def print_table(self, rows: Sequence[Sequence[str]]) -> None:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for label, *figures in rows:
            self.print("  ".join([label.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]))

    def print_tally(self, tally: Tally) -> None:
        rates = [(f"{seat} wins", tally.win(seat)) for seat in tally.wins]
        rates += [("Draw", tally.draw), ("Unfinished", tally.unfinished)]
        rows = [
            (label, f"{rate.share:.1%}", "{:.1%} to {:.1%}".format(*rate.interval()))
            for label, rate in rates
        ]
        self.print_table([("", "Share", f"{CONFIDENCE:.0%} interval"), *rows])
