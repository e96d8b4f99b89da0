"""Fights a second, exact odds, and the slowest bot move: python -m tests.benchmarks.simulation

Times are CPU time on one core, except with --cores, which adds a run by the wall clock.
"""

import argparse
import time
from random import Random

from rulesets.engine import runner
from rulesets.engine.contract.shapes import plain
from rulesets.engine.log import Setup
from rulesets.lab import bots
from rulesets.lab.bots import stamina_forecast
from rulesets.lab.odds import odds
from rulesets.lab.simulation import Experiment, play, simulate
from rulesets.lab.tables import QuickTable
from rulesets.registry import SYSTEMS
from rulesets.systems.clash.sheet import KINDS
from rulesets.systems.hunt import DEBUFFS
from rulesets.systems.stamina.sheet import SPECIALS

MONSTER = {"role": "monster", "base_hp": 30, "debuffs": DEBUFFS}
ARMOURY = [
    {"name": f"{kind} {dual}", "kind": kind, "dual": dual}
    for kind in KINDS
    for dual in (True, False)
]
ARENA = {
    "rows": [{"row": row, "modifier": row % 3} for row in range(-20, 20)],
    "attempts": [{"name": f"Stunt {n}", "stat": "knack", "difficulty": n} for n in range(20)],
}
MASTER = {"masteries": dict.fromkeys(["slash", "dyna", "evoke", "pyro", "geo"], "S")}


def setup_of(key, sheets, options=None):
    seats = {f"Seat {number}": sheet for number, sheet in enumerate(plain(sheets), 1)}
    return Setup(key, SYSTEMS[key].version, options or {}, seats)


def starters(key):
    return list(SYSTEMS[key].starters.values())


USUAL = {
    "parity": [{}, {}],
    "stamina": [{}, {}],
    "clash": starters("clash")[:2],
    "cinematic": starters("cinematic")[:2],
    "hunt": [*starters("hunt"), MONSTER],
}
HEAVIEST = [
    setup_of("stamina", [{"talent": 100, "hp": 60, "specials": list(SPECIALS)}] * 2),
    setup_of("clash", [{"hp": 2000, "strength": 1000, "weapons": ARMOURY}] * 2),
    setup_of("cinematic", [MASTER] * 2, ARENA),
    setup_of("hunt", starters("hunt") * 6 + [MONSTER] * 10),
]


def forget_plans():
    for module in bots.stamina, stamina_forecast, bots.clash, bots.cinematic:
        for cached in vars(module).values():
            if hasattr(cached, "cache_clear"):
                cached.cache_clear()


def seconds(work, *args, clock=time.process_time, **keywords):
    start = clock()
    work(*args, **keywords)
    return clock() - start


def slowest_move(setup):
    system, rng, moves = SYSTEMS[setup.ruleset], Random(0), []
    state = runner.opening_state(system, setup)

    def answer(seat, question):
        start = time.process_time()
        choice = bots.choose("expert", system, state, seat, question, rng)
        moves.append(time.process_time() - start)
        return choice

    forget_plans()
    while not state.result and state.round < 50:
        system.turn(state, QuickTable(rng, answer))
    return max(moves)


def report(fights, cores=1):
    print(f"{'fights a second':16}{'random':>8}{'expert':>8}{'and again':>11}{'slowest move':>14}")
    for key, sheets in USUAL.items():
        setup = setup_of(key, sheets)
        move = slowest_move(setup)
        forget_plans()
        random, cold, warm = (
            fights / seconds(play, SYSTEMS[key], Experiment(setup, (bot,), seed), range(fights))
            for seed, bot in enumerate(["random", "expert", "expert"])
        )
        print(f"{key:16}{random:8,.0f}{cold:8,.0f}{warm:11,.0f}{move * 1000:11.1f} ms")
    for setup in HEAVIEST:
        print(f"Slowest move, heaviest {setup.ruleset}: {slowest_move(setup) * 1000:.0f} ms")
    for hp in 20, 40:
        took = seconds(odds, SYSTEMS["parity"], setup_of("parity", [{"hp": hp}] * 2))
        print(f"Exact odds at {hp} HP each: {took:.2f} s")
    if cores > 1:
        run = SYSTEMS["parity"], Experiment(setup_of("parity", USUAL["parity"])), 50 * fights
        took = seconds(simulate, *run, cores=cores, clock=time.perf_counter)
        print(f"Parity Duels a second on {cores} cores: {50 * fights / took:,.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=2000)
    parser.add_argument("--cores", type=int, default=1)
    report(**vars(parser.parse_args()))
