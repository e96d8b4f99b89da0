"""How each level of bot fares in every system: python -m tests.benchmarks.levels [SYSTEM...]

The first seat's side plays at each level in turn, against experts, in the Lab's usual set-up.
"""

import argparse
import time

from rulesets import registry
from rulesets.engine.runner import opening_state
from rulesets.lab.bots import HARD, LEVELS
from rulesets.lab.plans import Plan
from rulesets.lab.simulation import Experiment, simulate
from rulesets.lab.solver import shelf

QUICK_FIGHTS = 400


def score(system, setup, level, fights):
    """A fight that is drawn or unfinished counts half."""
    cards = system.cards(opening_state(system, setup))
    sides = {card.seat: card.side or card.seat for card in cards}
    first = next(iter(setup.sheets))
    bots = tuple(level if sides[seat] == sides[first] else "expert" for seat in setup.sheets)
    tally = simulate(system, Experiment(setup, bots, max_rounds=200), fights)
    return tally.win(first).share + (tally.draw.share + tally.unfinished.share) / 2


def report(key, hard_fights):
    plan = Plan.usual(registry.find(key))
    system, setup = plan.system, plan.setup
    quick = {
        level: score(system, setup, level, QUICK_FIGHTS)
        for level in (*LEVELS, "expert")
        if level != HARD
    }
    is_solved = len(setup.sheets) == 2 and shelf.work_out(system, setup)
    fights, began = QUICK_FIGHTS if is_solved else hard_fights, time.process_time()
    scores = quick | {HARD: score(system, setup, HARD, fights)}
    each = (time.process_time() - began) / fights
    shares = ", ".join(f"{level} {share:.0%}" for level, share in scores.items())
    how = "solved" if is_solved else "searched"
    print(f"{key}: {shares} ({how}, {fights} fights of {each:.2f} s)", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=registry.offered_keys())
    parser.add_argument("--fights", type=int, default=30, help="where the hard bot has to search")
    options = parser.parse_args()
    for key in options.systems:
        report(key, options.fights)
