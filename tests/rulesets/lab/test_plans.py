import base64
import zlib

import pytest
from msgspec import structs

from rulesets.engine.contract import Illegal
from rulesets.lab.dials import dials, swept
from rulesets.lab.plans import Entrant, Plan, Sweep
from rulesets.lab.samples import MOST_CHOICES, varied_samples
from rulesets.lab.simulation import simulate
from rulesets.lab.tasks import Findings, Study
from rulesets.registry import SYSTEMS


def usual(key, **changes):
    return structs.replace(Plan.usual(SYSTEMS[key]), **changes)


def packed(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def done(task):
    found = Findings()
    list(task.work(found))
    return found


def test_a_link_from_the_first_release_still_opens():
    link = packed(
        '{"ruleset":"parity","seats":[{"name":"Ana","sheet":{"hp":9},"bot":"random"}],'
        '"options":{},"fights":5,"seed":2,"sweep":{"dial":"0.hp","low":5,"high":null}}'
    )
    seats = [Entrant("Ana", {"hp": 9}, "random")]
    assert Plan.unpack(link) == Plan("parity", seats, {}, 5, 2, Sweep("0.hp", 5))


@pytest.mark.parametrize(
    ("link", "why"),
    [
        ("", "cut short"),
        ("é", "cut short"),
        (usual("parity").pack()[:-9], "cut short"),
        (packed(" " * 200_000), "cut short"),
        (packed("[" * 5000), "nested"),
        (usual("parity", ruleset="chess").pack(), "its system"),
        (usual("parity", seats=[Entrant("A", {})] * 2).pack(), "one name"),
        (usual("parity", seats=[Entrant("A", {"hp": -1})]).pack(), "hp"),
        (usual("parity", seats=[Entrant("A\n", {})]).pack(), "name"),
    ],
    ids=range(9),
)
def test_a_bad_link_says_what_is_wrong(link, why):
    with pytest.raises(Illegal, match=why):
        Plan.unpack(link)


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_dial_sweeps_or_says_why_not(key):
    plan, curves = usual(key), 0
    for name, dial in dials(plan).items():
        try:
            _, points = swept(structs.replace(plan, sweep=Sweep(name)))
        except Illegal:
            continue
        curves += 1
        assert [dials(turned)[dial.key].now for _, turned in points] == [v for v, _ in points]
    assert curves > len(dials(plan)) / 2
    assert plan == usual(key)


@pytest.mark.parametrize(
    ("sweep", "values"),
    [
        (Sweep("0.talent", 0, 3), [1, 2, 3]),  # two specials need a talent of 1
        (Sweep("1.hp", 10, 50), [10, 15, 20, 25, 30, 35, 40, 45, 50]),
        (Sweep("0.weapon_dice"), [1, 2, 3, 4, 5, 6, 7, 8]),
        (Sweep("options.osr"), [False, True]),
    ],
)
def test_a_sweeps_values(sweep, values):
    assert [value for value, _ in swept(usual("stamina", sweep=sweep))[1]] == values


@pytest.mark.parametrize(
    ("sweep", "why"),
    [
        (Sweep("0.hp"), "is empty"),
        (Sweep("0.talent", 3, 2), "must end above 3"),
        (Sweep("0.talent", 1, 999), "from 0 to 100"),
        (Sweep("0.talent", 0, 1), "need talent 1"),
        (Sweep("0.talent", 1.2, 1.7), "two values"),
        (Sweep("7.talent"), "no such thing"),
    ],
)
def test_a_sweep_that_cannot_be_run(sweep, why):
    with pytest.raises(Illegal, match=why):
        swept(usual("stamina", sweep=sweep))


def test_a_sweep_plays_what_each_of_its_plans_would():
    plan = usual("parity", fights=60, sweep=Sweep("0.hp", 10, 12))
    alone = [simulate(plan.system, turned.experiment, 20) for _, turned in swept(plan)[1]]
    assert [t.wins for t in done(Study(plan, 10**6)).tallies] == [t.wins for t in alone]


def test_a_sweep_that_runs_out_of_turns_is_still_a_whole_curve():
    plan = usual("parity", fights=9000, sweep=Sweep("0.hp", 10, 12))
    assert all(0 < tally.fights < 100 for tally in done(Study(plan, 500)).tallies)


def test_a_partys_events_are_counted_together():
    plan = usual("hunt")
    together = simulate(plan.system, plan.experiment, 10).events["solid_hit"]
    apart = simulate(plan.system, structs.replace(plan.experiment, by_side=False), 10)
    assert set(together) == set(plan.sides.values())
    assert together[plan.sides["Hunters"]].fights == 10
    assert sum(c.times for c in together.values()) == sum(
        c.times for c in apart.events["solid_hit"].values()
    )


def test_samples_show_each_side_winning():
    plan = usual("parity")
    samples = varied_samples(plan.system, plan.experiment, 30)
    assert {(seat.name,) for seat in plan.seats} <= {sample.winners for sample in samples}
    assert all(s.is_whole and f"{s.winners[0]} wins." in s.log for s in samples if s.winners)


def test_a_long_sample_is_cut():
    plan = usual("stamina", seats=[Entrant(name, {"hp": 9999}, "random") for name in "AB"])
    [sample] = varied_samples(plan.system, plan.experiment, 1)
    assert (sample.winners, sample.is_whole) == (None, False)
    assert sum("chooses" in line for line in sample.log) == MOST_CHOICES
