import pytest

from rulesets.engine.contract import Illegal

from .night import DODGE, HEALER, MELEE, TANK, Night, aoe, attack, combo, heal, monster


@pytest.mark.parametrize(
    ("faces", "debuffs"), [((300, 500), ["bleed"]), ((300, 501), []), ((200,), []), ((901,), [])]
)
def test_a_debuff_is_rolled_for_only_by_one_hit_and_still_standing(faces, debuffs):
    night = Night(Imp=monster(), Ana=HEALER, Bo=TANK)
    assert list(night.do("Imp", attack("Ana", debuff="bleed"), *faces)["Ana"].debuffs) == debuffs


def test_poison_and_bleed_stack_and_go_with_the_fallen():
    night = Night(Ana=HEALER, Bo=TANK, Imp=monster()).afflict("Ana", "poison", "bleed")
    assert night.passes("Ana", "Bo", "Imp")["Ana"].hp == 1
    night.passes("Ana", "Bo", "Imp")
    assert (night["Ana"].hp, night["Ana"].debuffs, night.asked) == (0, {}, ["Bo"])


def test_poison_can_end_the_hunt_but_never_follows_the_winning_blow():
    def last_legs():
        night = Night(Ana=MELEE, Imp=monster(1)).afflict("Ana", "poison")
        return night.gm("set_hp", seat="Ana", hp=1)

    assert last_legs().passes("Ana").winners == ("Imp",)
    night = last_legs().do("Ana", attack("Imp"), 300)
    assert (night.winners, night["Ana"].hp, night.progress.state.round) == (("Ana",), 1, 1)


def test_petrifaction_stops_only_attacks_for_one_turn():
    night = Night(Ana=HEALER, Bo=TANK, Imp=monster()).afflict("Ana", "petrifaction")
    for choice in (attack("Imp"), combo("Bo", "Imp")):
        with pytest.raises(Illegal, match="petrified"):
            night.do("Ana", choice)
    night.do("Ana", heal(), 500).passes("Bo", "Imp")
    assert night.questions["Ana"].allows(attack("Imp"))


def test_a_turn_lost_to_petrifaction_still_counts_and_ends_a_dodge():
    night = Night(Ana=TANK, Imp=monster(), options={"petrify_skips_turn": True}).do("Ana", DODGE)
    night.afflict("Ana", "petrifaction", "poison", "blind").passes("Imp")
    assert (night.asked, night["Ana"].hp, night.card("Ana").tags) == (["Imp"], 4, ("Poison",))


def test_blind_costs_200_on_an_attack_but_nothing_against_an_aoe():
    night = Night(Imp=monster(), Ana=MELEE).afflict("Ana", "blind").do("Imp", aoe(), 500, 500)
    night.do("Ana", attack("Imp"), 700)
    assert (night["Ana"].hp, night["Imp"].hp, night["Ana"].debuffs) == (4, 19, {})


def test_vulnerability_adds_200_and_stays():
    night = Night(Ana=TANK, Imp=monster()).afflict("Ana", "vulnerability").passes("Ana")
    assert night.do("Imp", attack("Ana"), 301).passes("Ana")["Ana"].hp == 3
    assert night.do("Imp", aoe(), 301, 500)["Ana"].hp == 2


def test_paralysis_lasts_three_turns_and_restarts():
    night = Night(Ana=MELEE, Imp=monster()).afflict("Ana", "paralysis").passes("Ana")
    assert night.card("Ana").tags == ("Paralysis (2 turns)",)
    night.do("Imp", attack("Ana", debuff="paralysis"), 300, 1)
    hps = [
        night.do("Ana", attack("Imp"), f).passes("Imp")["Imp"].hp for f in (700, 701, 1000, 1000)
    ]
    assert hps == [19, 17, 15, 12]


def test_debuffs_on_a_monster():
    night = Night(Imp=monster(windows={"damage": [2, 3, 4]}), Ana=TANK).afflict(
        "Imp", "petrifaction"
    )
    assert list(night.questions["Imp"].choices()) == [{"action": "pass"}]
    night.passes("Imp", "Ana").afflict("Imp", "blind").do("Imp", aoe(), 700, 500)
    assert night["Ana"].hp == 5
    night.passes("Ana").afflict("Imp", "paralysis").do("Imp", attack("Ana"), 1000)
    assert night["Ana"].hp == 2


def test_a_debuff_given_after_the_roll_waits_for_the_next_turn():
    night = Night(Ana=TANK, Imp=monster()).do("Ana", attack("Imp"), 600).afflict("Ana", "blind")
    assert night.do("Ana", {"enmity_hit": False}).card("Ana").tags == ("Blind (1 turn)",)
