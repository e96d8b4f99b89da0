"""What carries from one fight to the next, under the hunt and under a rulebook."""

from fractions import Fraction
from itertools import count

import pytest

from rulesets import registry
from rulesets.engine import runner
from rulesets.engine.contract import Carried, Illegal, Level
from rulesets.engine.contract.shapes import plain
from rulesets.engine.log import Setup
from rulesets.rulebooks.numbers import read_shown, shown

SHEETS = {
    "hunt": ({"role": "tank"}, {"role": "monster", "base_hp": 30}, "Poison"),
    "clan_raid": ({"rank": "overseer"}, {"hp": 30}, "Burning"),
}
systems = pytest.mark.parametrize("key", SHEETS)


def dice():
    faces = count()
    return lambda seat, sides: next(faces) % sides + 1


def begin(key, **carried):
    system, (own, foe, _) = registry.find(key), SHEETS[key]
    setup = Setup(key, system.version, {}, {"Ana": own, "Bo": own, "Imp": foe}, carried=carried)
    return runner.begin(system, setup, dice())


def card(progress, seat):
    return next(card for card in progress.cards if card.seat == seat)


@systems
def test_a_seat_starts_with_what_it_carries_and_would_leave_with_it(key):
    fresh = card(begin(key), "Ana").bars[0].value
    carried = Carried({"HP": Level(fresh - 3, fresh)}, {SHEETS[key][2]: None})
    progress = begin(key, Ana=carried)
    assert card(progress, "Ana").bars[0].value == fresh - 3
    assert card(progress, "Ana").tags == (SHEETS[key][2],)
    assert (
        progress.lines[0].text == f"Ana arrives with {fresh - 3} of {fresh} HP, {SHEETS[key][2]}."
    )
    assert progress.system.carried_from(progress.state) == {"Ana": carried, "Bo": Carried()}


@systems
def test_nobody_arrives_down_or_above_their_most_or_with_what_the_rules_lack(key):
    ana, bo = Carried({"HP": Level(1, 900)}), Carried({"HP": Level(900, 1)}, {"Hiccups": 2})
    progress = begin(key, Ana=ana, Bo=bo)
    assert card(progress, "Ana").bars[0].value == 1
    assert card(progress, "Bo") == card(begin(key), "Bo")


@pytest.mark.parametrize(
    ("key", "fall"),
    [
        ("hunt", {"command": "set_hp", "hp": 0}),
        ("clan_raid", {"command": "set_track", "track": "hp", "value": 0}),
    ],
)
def test_the_fallen_leave_with_1_hp(key, fall):
    progress = begin(key)
    progress = runner.command(progress.system, progress.fight, {**fall, "seat": "Ana"}, dice())
    assert card(progress, "Ana").down
    assert progress.system.carried_from(progress.state)["Ana"].tracks["HP"].now == 1


@systems
def test_a_latecomer_brings_theirs_in_the_command(key):
    progress, carried = begin(key), plain(Carried({"HP": Level(2, 4)}))
    join = {"command": "join", "seat": "Cy", "sheet": SHEETS[key][0], "carried": carried}
    progress = runner.command(progress.system, progress.fight, join, lambda seat, sides: sides)
    bar = card(runner.resume(progress.system, progress.fight), "Cy").bars[0]
    assert bar.value == bar.maximum - 2


@systems
def test_a_set_up_that_names_a_stranger_is_refused(key):
    with pytest.raises(Illegal, match="Nobody called Zed"):
        begin(key, Zed=Carried())


def test_a_rest_goes_half_way_back_and_ends_timed_conditions():
    tracks = {"HP": Level(1, 8), "Mana": Level(4, 5), "Fear": Level(3, 0)}
    rested = Carried(tracks, {"Poison": None, "Blind": 1}).rested()
    assert str(rested) == "5 of 8 HP, Fear 1, Poison"


@pytest.mark.parametrize("number", [0, -3, *map(Fraction, ["5/2", "-1/4", "-7/4", "4/3"])])
def test_a_shown_number_reads_back(number):
    assert read_shown(shown(number)) == number
