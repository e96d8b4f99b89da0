import pytest

from rulesets.engine.contract import Illegal
from rulesets.systems.hunt import BESTIARY
from tests.rulesets.play import play, seat

from .night import HEALER, HUNT, MELEE, RANGED, TANK, Night, attack, cleanse, combo, monster


@pytest.mark.parametrize(
    ("sheet", "hp", "enmity"),
    [
        (TANK, 5, 4),
        (TANK | {"as_dps": True}, 4, 3),
        (MELEE, 4, 3),
        (RANGED, 3, 3),
        ({"role": "caster"}, 3, 3),
        (HEALER, 3, 2),
    ],
)
def test_a_role_sets_hp_and_enmity(sheet, hp, enmity):
    night = Night(First=sheet, Second=sheet, Imp=monster())
    assert (night["Second"].hp, night["Second"].enmity) == (hp, enmity)
    assert night["First"].enmity == enmity + 1


def test_a_tank_as_dps_competes_with_the_dps_for_first_place():
    night = Night(Ana=TANK | {"as_dps": True}, Bo=RANGED, Cy=TANK, Imp=monster())
    assert [night[name].enmity for name in ("Ana", "Bo", "Cy")] == [4, 3, 5]


def test_monster_hp_scales_with_hunters_seated_before_or_after_it():
    assert Night(Ana=TANK, Imp=monster(5, hp_per_hunter=3), Bo=MELEE)["Imp"].hp == 11


def test_ties_are_rolled_again_only_among_those_still_tied():
    outcome = play(
        HUNT,
        Ana=seat(MELEE, rolls=[400, 7, 1]),
        Bo=seat(MELEE, rolls=[400, 7, 2]),
        Cy=seat(MELEE, rolls=[400, 999]),
        Dee=seat(MELEE, rolls=[399]),
        Imp=seat(monster(), rolls=[401]),
    )
    assert [card.seat for card in outcome.progress.cards] == ["Imp", "Cy", "Bo", "Ana", "Dee"]


@pytest.mark.parametrize(
    ("sheets", "complaint"),
    [
        ({"Ana": TANK, "Bo": TANK}, "one hunter and one monster"),
        ({"Imp": monster()}, "one hunter and one monster"),
        ({"Imp": monster()} | {f"H{n}": TANK for n in range(40)}, "up to 40 seats"),
        ({"Ana": HEALER | {"as_dps": True}, "Imp": monster()}, "Only a tank"),
        ({"Ana": TANK, "Imp": monster(0)}, "needs some base HP"),
        ({"Ana": TANK, "Imp": monster(windows={"up_to": [9, 8, 500, 900]})}, "lowest to highest"),
        ({"Ana": TANK | {"base_hp": 9}, "Imp": monster()}, "base_hp"),
        ({"Ana": TANK, "Imp": {"base_hp": 9}}, 'needs the role "monster"'),
        ({"Ana": TANK, "Imp": monster(role="Monster")}, 'needs the role "monster"'),
    ],
)
def test_a_bad_party_is_refused(sheets, complaint):
    with pytest.raises(Illegal, match=complaint):
        Night(**sheets)


def test_starters_are_hunters_and_the_bestiary_scales():
    assert not any(map(HUNT.is_npc, HUNT.starters.values()))
    assert len({sheet.role for sheet in HUNT.starters.values()}) == 5
    for sheet, _ in BESTIARY.values():
        assert HUNT.is_npc(sheet)
        assert sheet.hp_against(8) > sheet.hp_against(4)


def test_a_won_hunt_lists_the_fallen_too_in_seat_order():
    outcome = play(
        HUNT,
        Ana=seat(RANGED, rolls=[1]),
        Imp=seat(monster(1), [attack("Ana")], [900, 901]),
        Bo=seat(MELEE, [attack("Imp")], [500, 201]),
    )
    assert list(outcome.winners) == ["Ana", "Bo"]
    assert outcome.seats["Ana"] == {"hp": 0, "debuffs": [], "enmity": 3}
    assert outcome.seats["Imp"] == {"hp": 0, "debuffs": []}


def test_the_rules_pages_example():
    boar = {"role": "monster", "base_hp": 3, "hp_per_hunter": 3, "debuffs": ["bleed"]}
    outcome = play(
        HUNT,
        Oru=seat(
            TANK,
            [attack("Boar"), {"enmity_hit": True}, combo("Kesh", "Boar"), {"enmity_hit": False}],
            [810, 640, 330, 880],
        ),
        Boar=seat(boar, [attack(debuff="bleed")], [620, 5, 455]),
        Kesh=seat(MELEE, [attack("Boar"), {"accept": True}], [400, 930, 360]),
        Nenu=seat(HEALER, [cleanse("Oru", "bleed")], [150, 712]),
    )
    assert outcome.seats == {
        "Oru": {"hp": 4, "debuffs": [], "enmity": 8},
        "Boar": {"hp": 4, "debuffs": []},
        "Kesh": {"hp": 4, "debuffs": [], "enmity": 7},
        "Nenu": {"hp": 3, "debuffs": [], "enmity": 3},
    }
    assert "Boar goes for Oru, whose enmity covers 1 to 7 on the die." in outcome.log
    assert "Kesh lands a solid hit on Boar with 620 ((880 + 360) ÷ 2): 2 damage, +1 enmity." in (
        outcome.log
    )
