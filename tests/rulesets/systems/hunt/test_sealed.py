import pytest

from .night import DODGE, HEALER, MELEE, PASS, TANK, Night, attack, cleanse, combo, heal, monster


def sealed(options=None, **sheets):
    return Night(options={"pace": "sealed", **(options or {})}, **sheets)


def test_everyone_seals_and_the_round_resolves_by_initiative_with_no_follow_ups():
    night = sealed(Ana=TANK, Imp=monster(), Bo=MELEE)
    night.seal(600, 600, Ana=attack("Imp", enmity_hit=True), Imp=attack("Bo"), Bo=DODGE)
    assert (night["Imp"].hp, night["Ana"].enmity, night["Bo"].hp) == (19, 7, 2)
    assert (night.asked, night.progress.state.round) == (["Ana", "Imp", "Bo"], 2)
    assert night.seal(450, Ana=PASS, Imp=attack("Bo"), Bo=PASS)["Bo"].hp == 2


def test_a_combo_is_at_the_earlier_ones_target_and_costs_only_this_round():
    night = sealed(Ana=MELEE, Imp=monster(), Elk=monster(), Bo=TANK)
    bo = combo("Ana", "Elk", enmity_hit=True)
    night.seal(500, 700, Ana=combo("Bo", "Imp"), Imp=PASS, Elk=PASS, Bo=bo)
    assert (night["Imp"].hp, night["Elk"].hp, night["Bo"].enmity) == (17, 20, 7)
    assert night.seal(300, Ana=PASS, Imp=PASS, Elk=PASS, Bo=attack("Elk"))["Elk"].hp == 19


def test_an_unanswered_combo_is_a_plain_attack():
    night = sealed(Ana=MELEE, Bo=MELEE, Imp=monster())
    night.seal(600, Ana=combo("Bo", "Imp"), Bo=DODGE, Imp=PASS)
    assert night["Imp"].hp == 18
    assert "combo_unmatched" in night.rules


@pytest.mark.parametrize("petrified", ["Ana", "Bo"])
def test_with_one_partner_petrified_the_other_attacks_alone(petrified):
    night = sealed(Imp=monster(), Ana=MELEE, Bo=MELEE)
    imp = attack(petrified, debuff="petrifaction")
    night.seal(300, 1, 600, Imp=imp, Ana=combo("Bo", "Imp"), Bo=combo("Ana", "Imp"))
    assert night["Imp"].hp == 18
    assert {"became_pass", "combo_unmatched"} <= set(night.rules)


def test_a_gone_target_gives_way_to_the_first_legal_one():
    night = sealed(Ana=MELEE, Bo=MELEE, Elk=monster(), Imp=monster(1), Ogre=monster())
    night.seal(300, 600, Ana=attack("Imp"), Bo=attack("Imp"), Elk=PASS, Imp=attack(), Ogre=PASS)
    assert (night["Elk"].hp, night["Ogre"].hp) == (18, 20)
    assert "retargeted" in night.rules
    assert "Imp" not in night.asked


def test_a_heal_for_the_fallen_goes_to_the_first_standing():
    night = sealed(Imp=monster(), Ana=TANK, Nenu=HEALER, Bo=HEALER).gm("set_hp", seat="Ana", hp=1)
    night.seal(950, 500, Imp=attack("Bo"), Ana=PASS, Nenu=heal("Bo"), Bo=PASS)
    assert (night["Ana"].hp, night["Bo"].hp) == (3, 0)


def test_a_cleanse_for_the_fallen_goes_to_the_first_with_that_debuff():
    night = sealed(Imp=monster(), Nenu=HEALER, Ana=TANK, Bo=HEALER).afflict("Nenu", "paralysis")
    night.afflict("Ana", "bleed").afflict("Bo", "bleed")
    night.seal(950, 500, Imp=attack("Bo"), Nenu=cleanse("Bo", "bleed"), Ana=PASS, Bo=PASS)
    assert (night["Ana"].hp, night["Ana"].debuffs) == (5, {})


def test_a_cleanse_of_what_has_worn_off_is_a_pass():
    night = sealed(Ana=TANK, Nenu=HEALER, Imp=monster()).afflict("Ana", "blind")
    assert "became_pass" in night.seal(Ana=PASS, Nenu=cleanse("Ana", "blind"), Imp=PASS).rules


@pytest.mark.parametrize(
    ("face", "second", "cleansed"),
    [(901, "Bo", 2), (900, "Bo", 1), (901, "Ana", 1), (901, None, 1)],
)
def test_a_second_cleanse_needs_a_critical_and_another_hunter(face, second, cleansed):
    night = sealed(Nenu=HEALER, Ana=TANK, Bo=TANK, Imp=monster())
    night.afflict("Ana", "poison", "bleed").afflict("Bo", "bleed")
    choice = cleanse("Ana", "poison", second=second and {"target": second, "debuff": "bleed"})
    night.seal(face, Nenu=choice, Ana=PASS, Bo=PASS, Imp=PASS)
    assert len(night["Ana"].debuffs) + len(night["Bo"].debuffs) == 3 - cleansed


@pytest.mark.parametrize(("resistance", "rule"), [(500, "cleansed"), (501, "cleanse_wasted")])
def test_a_second_cleanse_may_name_a_debuff_that_is_yet_to_come(resistance, rule):
    night = sealed(Imp=monster(), Nenu=HEALER, Ana=TANK, Bo=TANK).afflict("Ana", "poison")
    choice = cleanse("Ana", "poison", second={"target": "Bo", "debuff": "bleed"})
    imp = attack("Bo", debuff="bleed")
    night.seal(300, resistance, 901, Imp=imp, Nenu=choice, Ana=PASS, Bo=PASS)
    assert (night["Bo"].hp, night["Bo"].debuffs) == (4, {})
    assert [name for name in night.rules if name.startswith("cleanse")] == ["cleansed", rule]


@pytest.mark.parametrize("sheet", [MELEE, {**TANK, "as_dps": True}])
def test_an_enmity_hit_from_anyone_but_a_tank_is_a_plain_hit(sheet):
    night = sealed(Ana=sheet, Imp=monster())
    assert not any(choice["enmity_hit"] for choice in night.questions["Ana"].choices())
    night.seal(600, Ana=attack("Imp", enmity_hit=True), Imp=PASS)
    assert (night["Imp"].hp, night["Ana"].enmity) == (18, 5)


@pytest.mark.parametrize("skips", [False, True])
def test_the_petrified_may_seal_an_attack_in_hope_of_a_cleanse(skips):
    night = sealed({"petrify_skips_turn": skips}, Nenu=HEALER, Ana=MELEE, Imp=monster())
    night.afflict("Ana", "petrifaction")
    night.seal(500, 600, Nenu=cleanse("Ana", "petrifaction"), Ana=attack("Imp"), Imp=PASS)
    assert night["Imp"].hp == 18


def test_a_potent_heal_on_a_lost_turn_is_not_spent():
    night = sealed({"petrify_skips_turn": True}, Imp=monster(), Nenu=HEALER)
    night.seal(300, 1, Imp=attack("Nenu", debuff="petrifaction"), Nenu=heal(potent=True))
    assert night.questions["Nenu"].allows(heal(potent=True))


def test_the_round_stops_when_a_side_is_down():
    night = sealed(Ana=MELEE, Bo=MELEE, Imp=monster(1))
    assert night.seal(300, Ana=attack("Imp"), Bo=attack("Imp"), Imp=attack()).winners == (
        "Ana",
        "Bo",
    )


def test_a_skip_and_a_latecomer_both_sit_out_just_this_round():
    night = sealed(Ana=MELEE, Bo=MELEE, Imp=monster()).gm("skip", seat="Bo")
    assert night.gm("join", 999, seat="Cy", sheet=TANK).asked == ["Ana", "Imp"]
    assert night.seal(Ana=PASS, Imp=PASS).asked == ["Cy", "Ana", "Bo", "Imp"]
