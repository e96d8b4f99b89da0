from collections import Counter

import pytest
from msgspec import json

from rulesets.engine.contract import Event, Illegal
from rulesets.lab.samples import sample
from rulesets.lab.simulation import Experiment, check, chunks, empty_tally, play, simulate
from rulesets.lab.tally import Rate, Spread, Tally
from rulesets.registry import SYSTEMS
from tests.rulesets.strategies import starter_setup

from .matchups import hunt, matchup, toy

PARITY, DUEL = matchup("parity", Ana={}, Bo={})


def test_the_result_is_the_same_on_any_number_of_cores():
    system, setup = matchup("clash", Ana={"hp": 15}, Bo={"hp": 15})
    experiment = Experiment(setup, ("expert", "random"), seed=5, count_events=True)
    # The workers start with no plans cached, and this process with whatever other tests left.
    in_workers = sum(chunks(system, experiment, 45, cores=2, size=7), empty_tally(experiment))
    assert in_workers == simulate(system, experiment, 45)
    assert in_workers.fights == 45


def test_each_seed_gives_other_fights():
    tallies = [simulate(PARITY, Experiment(DUEL, seed=seed), 50) for seed in (-1, 0, 1)]
    assert len({json.encode(tally) for tally in tallies}) == 3


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_sample_is_the_fight_that_was_counted(system):
    experiment = Experiment(starter_setup(system), seed=3, count_events=True)
    tally, outcome = play(system, experiment, range(4, 5)), sample(system, experiment, 4)
    assert [seat for seat, wins in tally.wins.items() if wins] == outcome.winners
    assert tally.lengths == {outcome.progress.state.round: 1}
    events = [line for line in outcome.lines if isinstance(line, Event)]
    logged = Counter((event.rule, event.facts.get("who", "")) for event in events)
    assert {(e.rule, e.who): e.times for e in tally.effects} == logged
    assert not outcome.warnings


@pytest.mark.parametrize("fight", [(PARITY, DUEL), hunt(Imp={"base_hp": 99})])
def test_a_fight_past_the_cap_is_unfinished(fight):
    system, setup = fight
    experiment = Experiment(setup, max_rounds=2)
    tally = simulate(system, experiment, 10)
    assert (tally.unfinished.share, tally.draws, tally.spread) == (1, 0, None)
    assert not sample(system, experiment, 0).finished


def test_a_system_that_never_counts_its_rounds_is_stopped_too():
    system, setup = toy(lambda duel, table: None)
    assert simulate(system, Experiment(setup, max_rounds=3), 2).unfinished.count == 2


def test_an_effect_gives_the_win_rate_when_it_happened():
    def lucky(duel, table):
        face = table.roll("Ana", 4, "luck")
        for _ in range(2 if face > 2 else 0):
            table.say("lucky", "{who} is lucky.", who="Ana")
        duel.win("Ana" if face == 4 else "Bo")

    system, setup = toy(lucky)
    tally = simulate(system, Experiment(setup, count_events=True), 600)
    [effect] = tally.effects
    assert effect.happened.share == pytest.approx(0.5, abs=0.06)
    assert effect.times == 2 * effect.happened.count
    assert effect.won == Rate(tally.wins["Ana"], effect.happened.count)


def test_experiments_and_tallies_survive_json():
    experiment = Experiment(DUEL, count_events=True).with_sheet("Bo", hp=4)
    experiment = experiment.with_options(hostile=True)
    assert json.decode(json.encode(experiment), type=Experiment) == experiment
    assert (DUEL.sheets["Bo"], DUEL.options) == ({}, {})
    tally = simulate(PARITY, experiment, 20)
    assert json.decode(json.encode(tally), type=Tally) == tally
    assert tally.events["death"]["Bo"].fights == 20


def test_wilsons_interval():
    assert Rate(81, 263).interval() == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Rate(0, 20).interval() == (0, pytest.approx(0.1611, abs=1e-4))
    assert Rate(20, 20).interval() == (pytest.approx(0.8389, abs=1e-4), 1)
    assert Rate(0, 0).interval() == (0, 1)


def test_the_spread_of_lengths():
    tally = Tally({}, fights=12, lengths={30: 1, 2: 1, 5: 4, 7: 4})
    assert tally.spread == Spread(mean=8, min=2, p10=2, median=5, p90=7, max=30)
    assert tally.unfinished == Rate(2, 12)


@pytest.mark.parametrize(
    ("experiment", "fights", "message"),
    [
        (Experiment(DUEL), 0, "number of fights"),
        (Experiment(DUEL), 10**7 + 1, "number of fights"),
        (Experiment(DUEL, ("exprt",)), 1, "Did you mean “expert”"),
        (Experiment(DUEL, ("random",) * 3), 1, "each of the 2, not 3"),
        (Experiment(DUEL, max_rounds=0), 1, "round cap"),
        (Experiment(DUEL).with_sheet("Bo", hp=1), 1, "Bo's sheet"),
    ],
)
def test_a_bad_run_is_refused(experiment, fights, message):
    with pytest.raises(Illegal, match=message):
        check(PARITY, experiment, fights)
