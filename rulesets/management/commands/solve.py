from typing import Any

from django.core.management.base import CommandParser
from msgspec import to_builtins

from rulesets.engine.contract import Illegal
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem
from rulesets.lab.solver import sentences
from rulesets.lab.solver.exploits import exploiting
from rulesets.lab.solver.solution import BUDGET, Solution, solving

from ._lab import LabCommand, follow

LARGEST_BUDGET = 20_000_000


class Command(LabCommand):
    help = "Solves a scenario's duel: who is favoured under perfect play, and how to open."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add(
            "--styles",
            action="store_true",
            help="Also try fixed habits and random play, and find the moves that are never needed.",
        )
        add(
            "--exploit",
            action="store_true",
            help="Instead, find what the best response to the hard bot scores in each seat.",
        )
        add(
            "--budget",
            type=int,
            default=BUDGET,
            metavar="N",
            help="The most runs of the rules, beyond which it estimates. Default: %(default)s.",
        )

    def study(self, system: AnySystem, setup: Setup, options: dict[str, Any]) -> None:
        if not 1 <= options["budget"] <= LARGEST_BUDGET:
            raise Illegal(f"The budget must be from 1 to {LARGEST_BUDGET:,}.")
        if options["exploit"]:
            self.exploit(system, setup, options)
            return
        steps = solving(system, setup, options["budget"], with_styles=options["styles"])
        solution: Solution = follow(steps, is_silent=options["json"])
        if options["json"]:
            self.print_json(to_builtins(solution))
        else:
            self.print_solution(system, solution)

    def exploit(self, system: AnySystem, setup: Setup, options: dict[str, Any]) -> None:
        scores: dict[str, float] = follow(exploiting(system, setup), is_silent=options["json"])
        if options["json"]:
            self.print_json({"best_response": scores})
            return
        for seat, score in scores.items():
            self.print(f"As {seat}, the best response to the hard bot scores {score:.2%}.")

    def print_solution(self, system: AnySystem, solution: Solution) -> None:
        lines = [f"{system.name}. {sentences.verdict(solution)}", sentences.method(solution)]
        lines += [sentences.opening(seat, mix) for seat, mix in solution.opening.items()]
        lines += sentences.endings(solution)
        for seat, style in (solution.styles or {}).items():
            lines += sentences.style(seat, solution.value[seat], style)
        for line in lines:
            self.print(line)
