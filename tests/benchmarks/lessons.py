"""How a first lesson goes for someone who presses at random: python -m tests.benchmarks.lessons"""

import argparse
from random import Random
from statistics import quantiles

from rulesets import registry
from rulesets.lab import bots, line_ups
from rulesets.lab.tables import QuickTable
from rulesets.rulebooks import RulebookSystem


def can_be_tried(system):
    return system.starts_by_challenge or isinstance(system, RulebookSystem)


def line_up(system):
    """The sheets that one button seats, with the newcomer's first."""
    if not system.starts_by_challenge:
        return line_ups.line_up(system, line_ups.fairest_foe(system))
    own = system.trial_starter
    rival = next(name for name in system.starters if name != own)
    return {name: system.starters[name] for name in (own, rival)}


def lesson(system, rng):
    """Its winners, and how many moves the newcomer made."""
    sheets, moves = line_up(system), []
    newcomer, state = next(iter(sheets)), system.start(system.options_type(), sheets)

    def answer(seat, question):
        moves.append(seat)
        bot = "random" if seat == newcomer else "easy"
        return bots.choose(bot, system, state, seat, question, rng) if question.parts else {}

    table = QuickTable(rng, answer)
    while not state.result:
        system.turn(state, table)
    return state.result.winners, moves.count(newcomer)


def measure(system, fights):
    """The shares won and drawn, and the median and 90th percentile of the newcomer's moves."""
    rng, newcomer = Random(0), next(iter(line_up(system)))
    winners, moves = zip(*(lesson(system, rng) for _ in range(fights)), strict=True)
    deciles = quantiles(moves, n=10)
    won = sum(newcomer in each for each in winners)
    return won / fights, winners.count(()) / fights, deciles[4], deciles[8]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=2000)
    fights = parser.parse_args().fights
    for system in filter(can_be_tried, registry.offered()):
        won, drawn, median, most = measure(system, fights)
        print(f"| {system.name} | {won:.0%} | {drawn:.0%} | {median:.0f} | {most:.0f} |")


if __name__ == "__main__":
    main()
