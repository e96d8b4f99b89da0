import pytest

from rulesets.engine.contract import Illegal

from .night import HEALER, MELEE, TANK, Night, attack, cleanse, heal, monster


def wounded():
    night = Night(Nenu=HEALER, Ana=TANK, Bo=MELEE, Imp=monster())
    for name in ("Nenu", "Ana", "Bo"):
        night.gm("set_hp", seat=name, hp=1)
    return night


@pytest.mark.parametrize(
    ("choice", "face", "hps", "enmity"),
    [
        (heal("Ana"), 100, [1, 1, 1], 3),
        (heal("Ana"), 101, [1, 3, 1], 4),
        (heal("Ana"), 900, [1, 3, 1], 4),
        (heal("Ana"), 901, [1, 5, 1], 5),
        (heal("Ana", potent=True), 500, [1, 5, 1], 4),
        (heal("Bo", potent=True), 901, [1, 1, 4], 5),
        (heal(), 500, [2, 2, 2], 4),
        (heal(), 901, [3, 3, 3], 5),
        (heal(potent=True), 500, [3, 3, 3], 4),
        (heal(potent=True), 901, [3, 5, 4], 5),
    ],
)
def test_heals(choice, face, hps, enmity):
    night = wounded().do("Nenu", choice, face)
    assert [night[name].hp for name in ("Nenu", "Ana", "Bo")] == hps
    assert night["Nenu"].enmity == enmity


def test_an_aoe_heal_misses_the_fallen_and_those_out_of_range_but_never_its_caster():
    night = wounded().gm("set_range", seats=["Nenu", "Ana"], in_range=False)
    night.gm("set_hp", seat="Bo", hp=0).do("Nenu", heal(), 500)
    assert [night[name].hp for name in ("Nenu", "Ana", "Bo")] == [2, 1, 0]


def test_a_failed_potent_heal_is_spent_and_costs_the_next_turns_spell():
    night = wounded().do("Nenu", heal("Ana", potent=True), 100).passes("Ana", "Bo", "Imp")
    night.afflict("Ana", "vulnerability")
    assert "Out of mana" in night.card("Nenu").tags
    for choice in (heal(), heal("Ana"), cleanse("Ana", "vulnerability")):
        with pytest.raises(Illegal, match="out of mana"):
            night.do("Nenu", choice)
    night.do("Nenu", attack("Imp"), 300).passes("Ana", "Bo", "Imp")
    with pytest.raises(Illegal, match="already tried"):
        night.do("Nenu", heal(potent=True))
    assert night.do("Nenu", heal("Ana"), 500)["Ana"].hp == 3


def test_a_lost_turn_restores_mana():
    night = wounded().do("Nenu", heal(potent=True), 500).gm("skip", seat="Nenu")
    night.passes("Ana", "Bo", "Imp", "Ana", "Bo", "Imp")
    assert night.questions["Nenu"].allows(heal())


@pytest.mark.parametrize(
    ("face", "left"), [(100, ["bleed", "blind"]), (101, ["bleed"]), (901, ["bleed"])]
)
def test_a_cleanse_lifts_one_debuff_and_gains_no_enmity(face, left):
    night = wounded().afflict("Bo", "bleed", "blind").do("Nenu", cleanse("Bo", "blind"), face)
    assert (sorted(night["Bo"].debuffs), night["Nenu"].enmity, night.asked) == (left, 3, ["Ana"])


def test_a_critical_cleanse_goes_on_to_another_hunter():
    night = wounded().afflict("Bo", "bleed", "blind").afflict("Nenu", "poison")
    night.do("Nenu", cleanse("Bo", "blind"), 901)
    assert list(night.questions["Nenu"].choices()) == [{"target": "Nenu", "debuff": "poison"}]
    assert night.do("Nenu", {"target": "Nenu", "debuff": "poison"})["Nenu"].hp == 1


def test_blind_weakens_spells():
    night = wounded().afflict("Nenu", "blind").do("Nenu", heal("Ana"), 300)
    assert night["Ana"].hp == 1
    night = wounded().afflict("Nenu", "blind", "poison").do("Nenu", cleanse("Nenu", "poison"), 300)
    assert night["Nenu"].hp == 0


def test_a_cleanse_with_nothing_to_lift_says_so():
    with pytest.raises(Illegal, match="nobody has a debuff"):
        wounded().do("Nenu", cleanse("Bo", "blind"))


def test_only_a_healer_casts_and_only_a_debuff_that_is_there_is_cleansed():
    night = wounded().afflict("Bo", "blind")
    assert not night.questions["Nenu"].allows(cleanse("Bo", "poison"))
    assert not night.questions["Nenu"].allows(heal("Imp"))
    assert not night.passes("Nenu").questions["Ana"].allows(heal("Ana"))
