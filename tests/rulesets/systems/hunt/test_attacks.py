import pytest

from rulesets.engine.contract import Illegal
from rulesets.engine.log import Scene

from .night import DODGE, HEALER, HUNT, MELEE, TANK, Night, aoe, attack, combo, monster

HEAVY = {"up_to": [100, 400, 600, 800], "damage": [2, 3, 4]}
YES, NO = {"accept": True}, {"accept": False}


@pytest.mark.parametrize(
    ("faces", "damage", "enmity", "hp"),
    [
        ((1, 50), 0, 0, 3),
        ((51, 200), 0, 0, 4),
        ((201, 500), 1, 0, 4),
        ((501, 900), 2, 1, 4),
        ((901, 1000), 3, 2, 4),
    ],
)
def test_the_attack_window(faces, damage, enmity, hp):
    for face in faces:
        night = Night(Ana=MELEE, Imp=monster()).do("Ana", attack("Imp"), face)
        assert (night["Imp"].hp, night["Ana"].enmity, night["Ana"].hp) == (
            20 - damage,
            4 + enmity,
            hp,
        )


@pytest.mark.parametrize(
    ("face", "hp", "own"), [(100, 5, 19), (400, 5, 20), (401, 3, 20), (801, 1, 20)]
)
def test_a_monster_has_its_own_windows(face, hp, own):
    night = Night(Imp=monster(windows=HEAVY), Ana=TANK).do("Imp", attack("Ana"), face)
    assert (night["Ana"].hp, night["Imp"].hp) == (hp, own)


def test_a_result_past_either_end_counts_as_that_end():
    night = Night(Imp=monster(windows={"up_to": [0, 200, 500, 1000]}), Ana=TANK)
    night.gm("set_bonus", seat="Imp", rolls=500).do("Imp", attack("Ana"), 900)
    assert night["Ana"].hp == 3
    night.passes("Ana").gm("set_bonus", seat="Imp", rolls=-500).do("Imp", attack("Ana"), 9)
    assert night["Imp"].hp == 19


@pytest.mark.parametrize(("face", "hp", "enmity"), [(300, 20, 6), (600, 19, 7), (950, 18, 8)])
def test_an_enmity_hit_trades_damage_for_enmity(face, hp, enmity):
    night = Night(Ana=TANK, Imp=monster()).do("Ana", attack("Imp"), face)
    assert night["Imp"].hp == 20
    night.do("Ana", {"enmity_hit": True})
    assert (night["Imp"].hp, night["Ana"].enmity) == (hp, enmity)


@pytest.mark.parametrize(("sheet", "face"), [(TANK, 200), (TANK | {"as_dps": True}, 600)])
def test_no_enmity_hit_is_offered_after_a_miss_or_to_a_tank_as_dps(sheet, face):
    assert Night(Ana=sheet, Imp=monster()).do("Ana", attack("Imp"), face).asked == ["Imp"]


@pytest.mark.parametrize(("face", "prey"), [(1, "Bo"), (3, "Bo"), (4, "Ana"), (8, "Ana")])
def test_a_target_is_drawn_by_enmity_in_initiative_order(face, prey):
    night = Night(Imp=monster(), Bo=HEALER, Ana=TANK).do("Imp", attack(), face, 300)
    assert night.sides[-2] == 8
    assert night[prey].hp == night[prey].max_hp - 1


def test_highest_targeting_takes_the_earlier_on_a_tie():
    night = Night(Imp=monster(), Cy=HEALER, Bo=MELEE, Ana=TANK, options={"targeting": "highest"})
    night.gm("set_enmity", seat="Bo", enmity=5).do("Imp", attack(), 300)
    assert [night[name].hp for name in ("Cy", "Bo", "Ana")] == [3, 3, 5]


def test_an_aoe_hits_only_those_it_beats_and_they_alone_roll_for_its_debuff():
    night = Night(Imp=monster(aoe_damage=3), Ana=TANK, Bo=MELEE, Cy=MELEE, Dee=HEALER)
    night.do("Imp", aoe("blind"), 600, 599, 600, 1, 1, 500, 501)
    assert [night[name].hp for name in ("Ana", "Bo", "Cy", "Dee")] == [2, 4, 1, 0]
    assert [name for name in ("Ana", "Bo", "Cy", "Dee") if night[name].debuffs] == ["Ana"]


def test_aoe_results_have_no_ceiling():
    night = Night(Ana=TANK, Imp=monster()).afflict("Ana", "vulnerability").do("Ana", DODGE)
    assert night.do("Imp", aoe(), 900, 849)["Ana"].hp == 4
    assert night.do("Ana", DODGE).do("Imp", aoe(), 900, 850)["Ana"].hp == 4


@pytest.mark.parametrize(
    ("face", "hp", "own"), [(751, 3, 20), (750, 4, 20), (450, 5, 20), (51, 5, 20), (50, 5, 19)]
)
def test_a_dodge_takes_250_off_but_causes_no_critical_miss(face, hp, own):
    night = Night(Ana=TANK, Imp=monster()).do("Ana", DODGE).do("Imp", attack("Ana"), face)
    assert (night["Ana"].hp, night["Imp"].hp) == (hp, own)
    assert not night["Ana"].dodging


def test_a_combo_gives_both_the_average_and_costs_the_partner_a_turn():
    night = Night(Ana=MELEE, Bo=TANK, Imp=monster()).do("Ana", combo("Bo", "Imp"))
    night.do("Bo", YES, 1000, 801).do("Bo", {"enmity_hit": True})
    assert (night["Imp"].hp, night["Ana"].enmity, night["Bo"].enmity) == (17, 5, 7)
    assert Scene(("Ana", "Bo"), most_posts=2) in night.lines
    assert night.passes("Imp", "Ana").asked == ["Bo"]


def test_a_summed_combo_is_the_initiators_alone():
    night = Night(Ana=MELEE, Bo=TANK, Imp=monster(), options={"combo": "sum"})
    night.do("Ana", combo("Bo", "Imp")).do("Bo", YES, 451, 450)
    assert (night["Imp"].hp, night["Ana"].enmity, night["Bo"].enmity) == (17, 6, 5)
    assert night.asked == ["Imp"]


def test_a_critically_missed_combo_hurts_both():
    night = Night(Ana=MELEE, Bo=MELEE, Imp=monster()).do("Ana", combo("Bo", "Imp"))
    night.do("Bo", YES, 100, 1)
    assert (night["Ana"].hp, night["Bo"].hp) == (3, 3)


@pytest.mark.parametrize(
    ("seat", "debuff", "faces", "damage"),
    [
        ("Bo", "blind", (601, 600), 2),
        ("Bo", "blind", (602, 600), 4),
        ("Bo", "paralysis", (700, 700), 2),
        ("Imp", "vulnerability", (701, 701), 6),
    ],
)
def test_debuffs_in_a_combo(seat, debuff, faces, damage):
    night = Night(Ana=MELEE, Bo=MELEE, Imp=monster()).afflict(seat, debuff)
    assert night.do("Ana", combo("Bo", "Imp")).do("Bo", YES, *faces)["Imp"].hp == 20 - damage


def test_a_combo_is_settled_whole_though_its_first_half_wins():
    night = Night(Ana=MELEE, Bo=TANK, Imp=monster(1)).do("Ana", combo("Bo", "Imp"))
    night.do("Bo", YES, 600, 600).do("Bo", {"enmity_hit": True})
    assert (night.winners, night["Bo"].enmity) == (("Ana", "Bo"), 7)


def test_after_a_refusal_the_initiator_chooses_freely():
    night = Night(Ana=MELEE, Bo=MELEE, Imp=monster())
    night.do("Ana", combo("Bo", "Imp")).do("Bo", NO).do("Ana", combo("Bo", "Imp")).do("Bo", NO)
    assert night.do("Ana", DODGE).asked == ["Bo"]


def test_a_partner_must_be_standing_free_and_not_petrified():
    night = Night(Ana=MELEE, Bo=MELEE, Cy=MELEE, Dee=MELEE, Eve=MELEE, Imp=monster())
    night.afflict("Dee", "petrifaction").gm("set_hp", seat="Eve", hp=0)
    night.do("Ana", combo("Cy", "Imp")).do("Cy", YES, 100, 100)
    choices = night.questions["Bo"].choices()
    assert [choice["partner"] for choice in choices if "partner" in choice] == ["Ana"]


def test_monsters_combo_unasked_each_with_its_own_damage_and_one_debuff_roll():
    night = Night(Imp=monster(), Ogre=monster(windows=HEAVY), Ana=TANK)
    night.do("Imp", combo("Ogre", debuff="poison"), 5, 300, 300, 500)
    assert (night["Ana"].hp, list(night["Ana"].debuffs), night.asked) == (2, ["poison"], ["Ana"])


@pytest.mark.parametrize(
    "choice",
    [
        attack("Ana", debuff="blind"),
        aoe("poison"),
        aoe("bleed"),
        attack("Imp"),
        DODGE,
        combo("Ana"),
    ],
)
def test_what_a_monster_cannot_choose(choice):
    with pytest.raises(Illegal, match="Imp's choice"):
        Night(Imp=monster(debuffs=["blind", "poison"]), Ana=TANK).do("Imp", choice)


def test_the_usual_move_is_preselected():
    night = Night(Ana=TANK, Imp=monster(), Ogre=monster(), Elk=monster())
    [action] = night.gm("set_hp", seat="Imp", hp=0).questions["Ana"].parts
    [target] = action.pick({"action": action.usual}).parts
    assert (action.usual, target.usual) == ("attack", "Ogre")
    assert [pick.value for pick in target.picks] == ["Ogre", "Elk"]
    question = night.passes("Ana").questions["Ogre"]
    assert question.topic == "monster_turn"
    assert question.accept({"action": question.parts[0].usual}) == attack(debuff=None)


def test_standing_orders_answer_follow_ups_but_never_a_turn():
    orders = {"combo": "never", "enmity_hit": "always"}
    night = Night(Ana=MELEE, Bo=TANK, Imp=monster())
    assert HUNT.follow_orders(orders, night.questions["Ana"]) is None
    invitation = night.do("Ana", combo("Bo", "Imp")).questions["Bo"]
    assert HUNT.follow_orders(orders, invitation) == NO
    assert HUNT.follow_orders({"combo": "ask"}, invitation) is None
    offer = night.do("Bo", YES, 600, 600).questions["Bo"]
    assert HUNT.follow_orders(orders, offer) == {"enmity_hit": True}
