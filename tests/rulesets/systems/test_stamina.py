import pytest

from rulesets.engine import runner
from rulesets.engine.contract import Event, Illegal
from rulesets.engine.contract.shapes import plain
from rulesets.systems.stamina import Stamina, StaminaOptions, StaminaSheet
from rulesets.systems.stamina.rounds import times
from tests.rulesets.play import asked, column, hp, play, seat

USE, KEEP = {"use": True}, {"use": False}
PASS, FAIL = [6, 5], [1, 2]  # up to level 3 with 19 in the attribute; at any level
GIFTED = dict.fromkeys(["constitution", "dexterity", "speed", "luck", "iq", "wizardry"], 19)


def fencer(*choices, holds="", rolls=(), **sheet):
    """A number stands for that action. The sheet has 12 HP and 10 stamina unless it says not."""
    specials = holds.split()
    talent = max(len(specials) - 1, 0)
    sheet = {**GIFTED, "charisma": 19, "hp": 12, "specials": specials, "talent": talent, **sheet}
    return seat(sheet, [{"action": c} if isinstance(c, int) else c for c in choices], rolls)


def feint(action):
    return {"action": action, "declare": "feint"}


def run(action):
    return {"action": action, "declare": "suicide_run"}


def duel(ana, bo, **options):
    return play(Stamina, options=options, Ana=ana, Bo=bo)


def stamina(fight):
    return column(fight, "stamina")


class TestSheet:
    @pytest.mark.parametrize(
        ("sheet", "maximum"),
        [
            ({}, 10),
            ({"strength": 19, "luck": 3}, 10),
            ({"strength": 20, "dexterity": 29, "speed": 30, "luck": 45}, 17),
            ({"constitution": 40, "iq": 40, "wizardry": 40, "charisma": 40}, 10),
            ({"talent": 2}, 16),
            ({"talent": 2, "specials": ["parry"]}, 16),
            ({"talent": 2, "specials": ["parry", "blitz"]}, 13),
        ],
    )
    def test_maximum_stamina(self, sheet, maximum):
        assert stamina(duel(seat(sheet), seat())) == (maximum, 10)

    def test_hp_is_constitution_unless_given(self):
        assert hp(duel(seat({"constitution": 17}), seat({"constitution": 17, "hp": 5}))) == (17, 5)

    @pytest.mark.parametrize(
        ("sheet", "why"),
        [
            ({"specials": ["parry", "blitz"]}, "2 specials need talent 1"),
            ({"specials": ["parry", "parry"], "talent": 1}, "Parry is listed twice"),
        ],
    )
    def test_bad_specials(self, sheet, why):
        with pytest.raises(Illegal, match=why):
            duel(seat(sheet), seat())


class TestActions:
    def test_attacks_cost_their_number_and_defend_regains_the_others(self):
        assert stamina(duel(fencer(6, 1), fencer(2, 3))) == (7, 5)

    def test_defend_stops_at_the_maximum(self):
        assert stamina(duel(fencer(2, 1), fencer(2, 6))) == (10, 2)

    def test_an_action_needs_its_stamina(self):
        with pytest.raises(Illegal, match="needs 5 stamina"):
            duel(fencer(6, 5), fencer(6, 1))

    @pytest.mark.parametrize(
        ("ana", "bo", "options", "damage"),
        [
            (6, 2, {}, 20),
            (4, 4, {}, 0),
            (6, 1, {}, 3),
            (6, 1, {"defend_damage": "scaled"}, 15),
            (6, 2, {"inclusive_difference": True}, 25),
            (4, 4, {"inclusive_difference": True}, 0),
            (3, 1, {"inclusive_difference": True, "defend_damage": "scaled"}, 9),
            (5, 2, {"osr": True}, 7),
            (5, 1, {"osr": True}, 2),
            (4, 1, {"osr": True, "defend_damage": "scaled"}, 6),
        ],
    )
    def test_damage(self, ana, bo, options, damage):
        fight = duel(fencer(ana, weapon_dice=5, average_damage=2.5), fencer(bo, hp=50), **options)
        assert hp(fight) == (12, 50 - damage)

    def test_decimal_damage_is_not_rounded_down_too_far(self):
        assert times(8.2, 15) == 123

    @pytest.mark.parametrize(
        "options", [{}, {"inclusive_difference": True}, {"defend_damage": "scaled"}]
    )
    def test_between_defenders_only_the_bonus_counts(self, options):
        ana = fencer(3, USE, 1, holds="riposte", rolls=PASS, weapon_dice=6)
        assert hp(duel(ana, fencer(4, 1), **options))[1] == 11


class TestSavingRolls:
    @pytest.mark.parametrize(
        ("against", "charisma", "rolls", "works"),
        [
            pytest.param(3, 12, [3, 5], True, id="reaches 20"),
            pytest.param(3, 12, [3, 4], False, id="one short"),
            pytest.param(2, 12, [3, 5], True, id="equal numbers are level 1"),
            pytest.param(2, 12, [3, 4], False, id="and not level 0"),
            pytest.param(5, 19, [5, 6], True, id="level 3 reaches 30"),
            pytest.param(5, 18, [5, 6], False, id="level 3 one short"),
            pytest.param(3, 99, [2, 1], False, id="1 and 2 always fails"),
            pytest.param(3, 11, [1, 1, 2, 2, 1, 2], True, id="doubles add, even a later 1 and 2"),
        ],
    )
    def test_a_feinted_jab(self, against, charisma, rolls, works):
        ana = fencer(feint(2), holds="feint", rolls=rolls, charisma=charisma)
        assert hp(duel(ana, fencer(against)))[1] == (10 if works else 12)

    def test_defend_makes_it_level_1(self):
        ana = fencer(feint(1), holds="feint", rolls=[3, 5], charisma=12)
        assert hp(duel(ana, fencer(6))) == (12, 10)


class TestDeclarations:
    def test_a_winning_feint_gains_a_rank_but_pays_for_the_pick(self):
        fight = duel(fencer(feint(3), USE, holds="feint blitz", rolls=PASS), fencer(2))
        assert (hp(fight), stamina(fight)) == ((12, 6), (7, 8))

    def test_two_feints_cancel(self):
        ana, bo = (fencer(feint(n), holds="feint", rolls=PASS) for n in (2, 4))
        assert hp(duel(ana, bo)) == (8, 12)

    def test_a_failed_feint_is_spent(self):
        with pytest.raises(Illegal, match="already spent"):
            duel(fencer(feint(2), feint(2), holds="feint", rolls=FAIL), fencer(2, 2))

    def test_a_special_must_be_held(self):
        with pytest.raises(Illegal, match='“declare” can\'t be "feint"'):
            duel(fencer(feint(2)), fencer(2))

    @pytest.mark.parametrize(("action", "left"), [(2, (8, 6)), (4, (12, 12)), (5, (10, 9))])
    def test_a_suicide_run_has_the_loser_hit_too(self, action, left):
        ana = fencer(run(action), holds="suicide_run", rolls=PASS, weapon_dice=3)
        assert hp(duel(ana, fencer(4))) == left

    def test_the_lab_does_not_credit_a_suicide_run_to_the_rival_who_hit_back(self):
        fight = duel(fencer(run(5), holds="suicide_run", rolls=PASS), fencer(4))
        shown = [
            (line.facts["who"], Stamina.highlights[line.rule])
            for line in fight.lines
            if isinstance(line, Event) and line.rule in Stamina.highlights
        ]
        assert shown == [("Bo", "Hit back in a Suicide-Run")]

    def test_two_suicide_runs_both_roll_and_apply_once(self):
        ana, bo = (fencer(run(n), holds="suicide_run", rolls=PASS) for n in (2, 4))
        assert hp(duel(ana, bo)) == (8, 8)

    def test_defend_wastes_a_suicide_run_without_a_roll(self):
        fight = duel(fencer(run(4), holds="suicide_run"), fencer(1))
        assert hp(fight) == (12, 11)
        assert fight.progress.cards[0].tags == ()


class TestBlitz:
    @pytest.mark.parametrize(("against", "left"), [(2, 3), (1, 6)])
    def test_damage(self, against, left):
        assert hp(duel(fencer(4, USE, holds="blitz", weapon_dice=3), fencer(against)))[1] == left

    @pytest.mark.parametrize(("action", "against"), [(3, 2), (4, 4), (4, 5)])
    def test_it_takes_a_win_at_rank_4(self, action, against):
        assert asked(duel(fencer(action, holds="blitz"), fencer(against)))["Ana"] == "action"

    def test_it_does_not_raise_a_suicide_runs_damage(self):
        bo = fencer(run(2), holds="suicide_run", rolls=PASS)
        assert hp(duel(fencer(4, USE, holds="blitz"), bo)) == (8, 6)


class TestTactical:
    def test_it_undoes_the_round_and_gives_back_only_the_opponents_specials(self):
        ana = fencer(feint(2), USE, holds="feint tactical", rolls=FAIL + PASS)
        fight = duel(ana, fencer(run(4), USE, holds="suicide_run blitz", rolls=FAIL))
        assert (hp(fight), stamina(fight), fight.progress.state.round) == ((12, 12), (10, 10), 1)
        assert [card.tags for card in fight.progress.cards] == [(), ("Suicide-Run", "Blitz")]

    def test_a_winner_rolls_at_level_1_and_gains_power(self):
        ana = fencer(6, USE, 2, holds="tactical", rolls=[3, 5], iq=12)
        assert hp(duel(ana, fencer(2, 2))) == (12, 10)

    def test_a_winner_whose_own_roll_fails_gains_nothing(self):
        ana = fencer(4, USE, 2, holds="tactical", rolls=FAIL)
        fight = duel(ana, fencer(3, USE, 2, holds="tactical", rolls=PASS))
        assert hp(fight) == (12, 12)
        assert asked(fight) == {"Ana": "action", "Bo": "action"}

    def test_carried_bonuses_are_kept(self):
        ana = fencer(3, USE, 2, 2, holds="riposte", rolls=PASS)
        assert hp(duel(ana, fencer(4, KEEP, 2, USE, 2, holds="tactical", rolls=PASS))) == (10, 10)

    def test_both_are_asked_even_on_a_tie(self):
        fight = duel(fencer(2, holds="tactical"), fencer(2, holds="tactical"))
        assert asked(fight) == {"Ana": "tactical", "Bo": "tactical"}


class TestReactions:
    @pytest.mark.parametrize(("action", "left"), [(2, 10), (1, 12)])
    def test_parry_halves_damage_or_stops_it_for_a_defender(self, action, left):
        ana = fencer(action, USE, holds="parry", rolls=PASS)
        assert hp(duel(ana, fencer(3, weapon_dice=5)))[0] == left

    @pytest.mark.parametrize(
        ("special", "against", "health"),
        [
            ("parry", 4, 12),
            ("parry", 2, 12),
            ("riposte", 3, 12),
            ("lucky_dodge", 4, 5),
            ("force_of_will", 4, 5),
        ],
    )
    def test_not_offered_without_its_condition(self, special, against, health):
        assert asked(duel(fencer(2, holds=special, hp=health), fencer(against)))["Ana"] == "action"

    def test_a_parry_can_make_a_lucky_dodge_needless(self):
        ana = fencer(2, USE, holds="parry lucky_dodge", rolls=PASS, hp=2)
        assert hp(duel(ana, fencer(3)))[0] == 1

    def test_a_lucky_dodge_leaves_nothing_to_riposte(self):
        ana = fencer(2, USE, holds="lucky_dodge force_of_will riposte", rolls=PASS, hp=4)
        fight = duel(ana, fencer(4))
        assert (hp(fight), asked(fight)["Ana"]) == ((4, 12), "action")

    def test_the_falling_cannot_riposte(self):
        assert duel(fencer(2, holds="riposte", hp=4), fencer(4)).winners == ["Bo"]

    def test_a_riposte_adds_power_but_not_rank_for_one_round(self):
        ana = fencer(3, USE, 3, 2, holds="riposte blitz", rolls=PASS)
        assert hp(duel(ana, fencer(4, 2, 2))) == (10, 8)

    def test_force_of_will_and_riposte_add_up_for_a_last_round(self):
        ana = fencer(2, USE, USE, 2, holds="force_of_will riposte", rolls=PASS * 2, hp=4)
        fight = duel(ana, fencer(4, 2))
        assert (hp(fight), fight.winners) == ((0, 6), ["Bo"])

    def test_the_last_round_has_no_reactions(self):
        ana = fencer(2, KEEP, USE, 1, holds="lucky_dodge force_of_will parry", rolls=PASS, hp=4)
        assert duel(ana, fencer(4, 6)).winners == ["Bo"]

    def test_taking_the_other_down_in_the_last_round_is_a_draw(self):
        ana = fencer(2, USE, 6, holds="force_of_will", rolls=PASS, hp=4)
        fight = duel(ana, fencer(4, 2))
        assert (hp(fight), fight.finished, fight.winners) == ((0, 0), True, [])

    def test_force_of_will_alone_wins_nothing(self):
        ana = fencer(run(2), USE, holds="suicide_run force_of_will", rolls=PASS * 2, hp=4)
        fight = duel(ana, fencer(4, hp=4))
        assert (fight.finished, fight.winners) == (True, [])

    def test_a_referee_can_lift_a_duelist_out_of_their_last_round(self):
        held = duel(fencer(2, USE, holds="force_of_will", rolls=PASS, hp=4), fencer(4)).progress
        healing = {"command": "set_hp", "seat": "Ana", "hp": 3}
        healed = runner.command(held.system, held.fight, healing, None)
        picks = {"Ana": {"action": 2}, "Bo": {"action": 2}}
        assert held.cards[0].tags == ("Last round",)
        assert runner.answer(held.system, healed.fight, picks, None).result is None


class TestStandingOrders:
    def test_each_special_that_is_offered_has_one(self):
        sheet = StaminaSheet(talent=3, specials=("feint", "parry", "tactical", "suicide_run"))
        parts = Stamina().orders(StaminaOptions(), sheet)
        assert {part.key: [pick.value for pick in part.picks] for part in parts} == {
            "parry": ["ask", "always", "never"],
            "tactical": ["ask", "losing", "always", "never"],
        }

    @pytest.mark.parametrize(
        ("order", "against", "answer"),
        [
            ("ask", 2, None),
            ("always", 2, USE),
            ("never", 4, KEEP),
            ("losing", 2, KEEP),
            ("losing", 3, KEEP),
            ("losing", 4, None),
        ],
    )
    def test_tactical(self, order, against, answer):
        prompt = duel(fencer(3, holds="tactical"), fencer(against)).progress.prompt
        assert Stamina().follow_orders({"tactical": order}, prompt.questions["Ana"]) == answer


@pytest.mark.parametrize(
    ("rounds", "hps", "staminas"), [(0, (12, 8), (6, 7)), (1, (10, 8), (1, 2)), (2, (9, 8), (3, 0))]
)
def test_the_rules_pages_example(rounds, hps, staminas):
    mira = fencer(4, USE, *[5, 1][:rounds], holds="blitz")
    tobin = fencer(3, USE, *[5, 2][:rounds], holds="riposte", rolls=[2, 2, 5, 1], speed=12)
    fight = duel(mira, tobin)
    assert (hp(fight), stamina(fight)) == (hps, staminas)
    assert "Bo's Riposte works: 10 + 12 = 22, and level 1 needs 20." in fight.log


@pytest.mark.parametrize("action", range(1, 7))
def test_a_newcomer_survives_an_opening_assault_whatever_they_pick(action):
    system = Stamina()
    starters = plain(system.starters)
    own = starters.pop(system.trial_starter)
    rival = next(iter(starters.values()))
    no_riposte = [KEEP] if action < 6 else []
    fight = duel(seat(own, [{"action": action}, *no_riposte]), seat(rival, [{"action": 6}]))
    assert asked(fight) == {"Ana": "action", "Bo": "action"}
