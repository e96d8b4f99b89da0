import pytest

from rulesets.engine.contract import Illegal
from rulesets.systems.parity import PULL, ROLL, Parity, ParityOptions, ParitySheet, die_for
from tests.rulesets.play import column, play, seat

FULL, PULLED = {"pull": False}, {"pull": True}


def one_round(ana, bo, hp=(20, 20), choices=({}, {}), **options):
    return play(
        Parity,
        options=options,
        Ana=seat({"hp": hp[0]}, [choices[0]], ana),
        Bo=seat({"hp": hp[1]}, [choices[1]], bo),
    )


@pytest.mark.parametrize(("hp", "sides"), [(200, 100), (21, 10), (9, 4), (4, 2), (3, 2), (1, 2)])
def test_the_die_has_half_as_many_faces_as_hp_and_at_least_two(hp, sides):
    assert die_for(hp) == sides


@pytest.mark.parametrize(
    ("ana", "bo", "left"),
    [
        pytest.param(5, 2, (20, 13), id="strike"),
        pytest.param(3, 6, (17, 16), id="strike by the second seat"),
        pytest.param(6, 2, (20, 16), id="even block"),
        pytest.param(7, 3, (20, 16), id="odd block"),
        pytest.param(4, 4, (20, 16), id="equal rolls"),
        pytest.param(3, 1, (20, 12), id="broken block and fumble"),
        pytest.param(2, 1, (20, 12), id="strike and fumble"),
        pytest.param(1, 1, (19, 15), id="two fumbles"),
        pytest.param(10, 4, (20, 13), id="critical through a block"),
        pytest.param(10, 3, (20, 13), id="a critical strike lands once"),
        pytest.param(9, 8, (17, 13), id="the lower roll is critical"),
        pytest.param(10, 8, (17, 13), id="two criticals"),
    ],
)
def test_a_round_of_d10_against_d8(ana, bo, left):
    assert column(one_round([ana], [bo], hp=(20, 16)), "hp") == left


def test_a_blow_is_three_times_the_strength_die():
    fight = one_round([5, 4], [2, 9], choices=(FULL, FULL), two_dice=True)
    assert column(fight, "hp") == (20, 8)
    assert "Ana swings at full strength: 3 × 4 = 12." in fight.log


def test_a_pulled_punch_rolls_no_strength_and_deals_three():
    fight = one_round([5], [2, 9], choices=(PULLED, FULL), two_dice=True)
    assert column(fight, "hp") == (20, 17)


def test_strength_does_not_multiply_a_fumble():
    fight = one_round([1, 9], [1, 9], choices=({}, {}), two_dice=True)
    assert column(fight, "hp") == (19, 19)


@pytest.mark.parametrize(
    ("options", "dies"),
    [
        ({}, False),
        ({"hostile": True}, True),
        ({"bloodletting": True}, True),
        ({"hostile": True, "bloodletting": False}, False),
    ],
)
def test_only_bloodletting_kills(options, dies):
    fight = one_round([4], [1], hp=(20, 2), **options)
    assert fight.winners == ["Ana"]
    assert fight.seats["Bo"] == {"hp": 0, "dead": dies}
    assert Parity().is_lethal(ParityOptions(**options), {}) is dies


def test_in_a_draw_only_the_one_whose_rival_pulled_the_punch_lives():
    fight = one_round([2], [2, 1], (3, 3), (PULLED, FULL), two_dice=True, bloodletting=True)
    assert (fight.finished, fight.winners) == (True, [])
    assert column(fight, "dead") == (True, False)


@pytest.mark.parametrize("hp", [1, 201])
def test_hp_runs_from_2_to_200(hp):
    with pytest.raises(Illegal, match=r"Ana's sheet: .* from 2 to 200"):
        play(Parity, Ana=seat({"hp": hp}), Bo=seat())


@pytest.mark.parametrize(
    ("two_dice", "orders", "answer"),
    [
        (False, {"roll": "always"}, {}),
        (False, {"roll": "ask"}, None),
        (True, {"pull": "full"}, FULL),
        (True, {"pull": "pull"}, PULLED),
        (True, {"pull": "ask"}, None),
    ],
)
def test_standing_orders(two_dice, orders, answer):
    [part] = Parity().orders(ParityOptions(two_dice=two_dice), ParitySheet())
    assert part.pick(orders).value == orders[part.key]
    assert Parity().follow_orders(orders, PULL if two_dice else ROLL) == answer


@pytest.mark.parametrize(
    ("rounds", "left"), [(1, (20, 14)), (2, (20, 11)), (3, (17, 8)), (4, (13, 8))]
)
def test_the_rules_pages_example(rounds, left):
    fight = play(
        Parity,
        Mira=seat({}, [{}] * rounds, [8, 6, 8, 1][:rounds]),
        Tobin=seat({"hp": 14}, [{}] * rounds, [2, 3, 5, 3][:rounds]),
    )
    assert column(fight, "hp") == left
