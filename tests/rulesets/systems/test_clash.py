import pytest

from rulesets.engine.contract import Illegal
from rulesets.systems.clash import Clash, ClashOptions, ClashSheet
from tests.rulesets.play import asked, play, seat

SWORD = {"name": "Sword", "power": 2}
KNIVES = {"name": "Knives", "dual": True}
STICK = {"name": "Stick", "power": -3}
BOW = {"name": "Bow", "kind": "projectile"}
BOMB = {"name": "Bomb", "kind": "aoe"}


def attacker(rolls, weapon=None, *answers, **sheet):
    """Wins initiative, and attacks with this weapon."""
    choices = [{"weapon": weapon and weapon["name"]}, *({"response": a} for a in answers)]
    return seat({"weapons": [weapon] if weapon else [], **sheet}, choices, [2, *rolls])


def target(response=None, rolls=(), **sheet):
    return seat(sheet, [{"response": response}] if response else [], [1, *rolls])


def clash(ana, bo, **options):
    return play(Clash, options=options, Ana=ana, Bo=bo)


def lost(fight):
    return 50 - fight.seats["Ana"]["hp"], 50 - fight.seats["Bo"]["hp"]


class TestSheet:
    @pytest.mark.parametrize(
        ("sheet", "why"),
        [
            ({"shield": 0, "weapons": [KNIVES]}, "no hand for a shield"),
            ({"weapons": [SWORD, SWORD]}, "Two weapons are called"),
            ({"speed": 1}, "(?i)speed"),
            ({"strength": 1001}, "(?i)strength"),
        ],
    )
    def test_refused(self, sheet, why):
        with pytest.raises(Illegal, match=why):
            clash(seat(sheet), seat())

    def test_it_takes_two(self):
        with pytest.raises(Illegal, match="An Invictus Clash has two seats, not 1"):
            play(Clash, Ana=seat())


class TestOrder:
    def test_initiative_is_rolled_again_on_a_tie_and_takes_no_modifier(self):
        fight = clash(seat({"speed_modifier": 9}, rolls=[7, 3]), seat(rolls=[7, 4]))
        assert asked(fight) == {"Bo": "weapon"}

    def test_a_round_is_an_attack_each(self):
        attack, take = {"weapon": None}, {"response": "take"}
        fight = clash(seat({}, [attack, take], [2, 4]), seat({}, [take, attack], [1, 6]))
        assert (lost(fight), asked(fight)) == ((3, 2), {"Ana": "weapon"})
        assert fight.progress.state.round == 2


class TestAttacks:
    @pytest.mark.parametrize(
        ("weapon", "rolls", "waives", "score"),
        [
            (None, [13], False, 6),
            (SWORD, [13], False, 8),
            (STICK, [3], False, 0),
            (KNIVES, [7, 9], False, 8),
            (SWORD, [20], False, 22),
            (SWORD, [20], True, 12),
            (KNIVES, [20, 5], False, 22),
            (KNIVES, [20, 20], False, 40),
        ],
    )
    def test_the_score(self, weapon, rolls, waives, score):
        fight = clash(attacker(rolls, weapon, waives_criticals=waives), target("take"))
        assert lost(fight) == (0, score)

    @pytest.mark.parametrize(("defense", "damage"), [(2, 7), (30, 0)])
    def test_defense_comes_off_last(self, defense, damage):
        assert lost(clash(attacker([12, 9]), target("dodge", [2], defense=defense))) == (0, damage)

    def test_a_target_who_can_only_take_it_is_not_asked(self):
        assert lost(clash(attacker([12], BOMB), target())) == (0, 6)


class TestAnswers:
    @pytest.mark.parametrize(("roll", "damage"), [(8, 0), (7, 7), (6, 10)])
    def test_a_dodge_adds_both_speed_modifiers(self, roll, damage):
        ana = attacker([14, 10], BOW, speed_modifier=-1)
        assert lost(clash(ana, target("dodge", [roll], speed_modifier=2))) == (0, damage)

    @pytest.mark.parametrize(("roll", "damage"), [(20, 7), (19, 10)])
    def test_a_parry_that_ties_or_fails_meets_no_critical(self, roll, damage):
        assert lost(clash(attacker([14, 20]), target("parry", [roll]))) == (0, damage)

    @pytest.mark.parametrize(("rolls", "damage"), [([8, 2], (4, 0)), ([7], (0, 7)), ([6], (0, 10))])
    def test_a_parry_against_the_attacks_score(self, rolls, damage):
        fight = clash(attacker([14]), target("parry", rolls), parry_against="attack_score")
        assert lost(fight) == damage

    @pytest.mark.parametrize(
        ("gear", "roll", "damage"),
        [
            ({"weapons": [BOW]}, 2, 7),
            ({"shield": 0}, 2, 7),
            ({"shield": 3}, 2, 4),
            ({"shield": 3}, 20, 0),
        ],
    )
    def test_a_block(self, gear, roll, damage):
        assert lost(clash(attacker([18], BOMB), target("block", [roll], **gear))) == (0, damage)

    @pytest.mark.parametrize(
        ("weapon", "response", "gear", "why"),
        [
            (BOMB, "dodge", [SWORD], "can't dodge an AOE"),
            (BOMB, "parry", [SWORD], "can't parry an AOE"),
            (BOW, "parry", [SWORD], "can't parry a projectile"),
            (SWORD, "parry", [BOW], "needs a direct weapon"),
            (SWORD, "block", [], "needs a weapon or a shield"),
        ],
    )
    def test_one_that_does_not_fit_says_why(self, weapon, response, gear, why):
        with pytest.raises(Illegal, match=why):
            clash(attacker([10], weapon), target(response, weapons=gear))


class TestCounterattacks:
    def test_it_uses_the_first_direct_weapon_and_not_the_fighters_turn(self):
        bo = target("parry", [9, 4, 6], weapons=[BOW, KNIVES, SWORD])
        fight = clash(attacker([14, 3]), bo)
        assert (lost(fight), asked(fight)) == ((8, 0), {"Bo": "weapon"})

    def test_the_parried_half_is_added_to_a_score_of_at_least_0(self):
        assert lost(clash(attacker([16, 3]), target("parry", [9, 1], weapons=[STICK]))) == (4, 0)

    def test_it_can_be_blocked(self):
        ana = attacker([14, 3, 2], None, "block", shield=1)
        assert lost(clash(ana, target("parry", [9, 10]))) == (5, 0)

    @pytest.mark.parametrize("response", ["dodge", "parry"])
    def test_it_cannot_be_evaded(self, response):
        with pytest.raises(Illegal, match=f"can't {response} a counterattack"):
            clash(attacker([14, 3], SWORD, response), target("parry", [9, 10], weapons=[SWORD]))


class TestSealedAnswers:
    def test_both_choose_before_any_roll(self):
        fight = clash(seat(rolls=[2]), seat(rolls=[1]), responses="sealed")
        assert asked(fight) == {"Ana": "weapon", "Bo": "response"}

    @pytest.mark.parametrize(("weapon", "response"), [(BOMB, "dodge"), (KNIVES, "parry")])
    def test_an_answer_that_does_not_fit_is_taken(self, weapon, response):
        rolls = [6, 6] if weapon is KNIVES else [12]
        assert lost(clash(attacker(rolls, weapon), target(response), responses="sealed")) == (0, 6)

    def test_an_answer_that_could_never_fit_is_refused(self):
        with pytest.raises(Illegal, match="needs a weapon or a shield"):
            clash(attacker([]), target("block"), responses="sealed")

    def test_a_counterattack_is_answered_in_the_open(self):
        fight = clash(attacker([14, 3], shield=0), target("parry", [9, 10]), responses="sealed")
        assert asked(fight) == {"Ana": "counter"}
        assert fight.progress.prompt.questions["Ana"].facts["score"] == 8


class TestDeath:
    @pytest.mark.parametrize(
        ("roll", "waives", "kills"), [(20, False, True), (19, False, False), (20, True, False)]
    )
    def test_only_a_critical_last_blow_kills(self, roll, waives, kills):
        fight = clash(attacker([roll], waives_criticals=waives), target("take", hp=5))
        assert fight.winners == ["Ana"]
        assert fight.seats == {
            "Ana": {"hp": 50, "dead": False, "manslaughter": kills},
            "Bo": {"hp": 0, "dead": kills, "manslaughter": False},
        }
        assert fight.progress.result.marks == ({"Ana": "manslaughter"} if kills else {})

    @pytest.mark.parametrize(("attack", "counter", "kills"), [(20, 10, False), (10, 20, True)])
    def test_a_counterattack_kills_by_its_own_dice(self, attack, counter, kills):
        fight = clash(attacker([attack, 3], hp=5), target("parry", [9, counter]))
        assert (fight.winners, fight.seats["Ana"]["dead"]) == (["Bo"], kills)

    @pytest.mark.parametrize(("both_waive", "lethal"), [(True, False), (False, True)])
    def test_it_is_lethal_unless_both_waive(self, both_waive, lethal):
        sheets = {
            "Ana": ClashSheet(waives_criticals=True),
            "Bo": ClashSheet(waives_criticals=both_waive),
        }
        assert Clash().is_lethal(ClashOptions(), sheets) is lethal


class TestStandingOrders:
    @pytest.mark.parametrize(
        ("usual", "answer"), [("dodge", {"response": "dodge"}), ("parry", None), ("ask", None)]
    )
    def test_the_usual_answer_is_given_when_it_fits(self, usual, answer):
        question = clash(attacker([10], BOW), target()).progress.prompt.questions["Bo"]
        assert Clash().follow_orders({"response": usual}, question) == answer

    def test_they_never_pick_a_weapon(self):
        question = clash(seat(rolls=[2]), seat(rolls=[1])).progress.prompt.questions["Ana"]
        assert Clash().follow_orders({"response": "take", "counter": "take"}, question) is None

    @pytest.mark.parametrize(
        ("shield", "offered"),
        [
            (None, [["ask", "dodge", "parry", "take"]]),
            (0, [["ask", "dodge", "parry", "block", "take"], ["ask", "block", "take"]]),
        ],
    )
    def test_blocking_takes_the_gear(self, shield, offered):
        parts = Clash().orders(ClashOptions(), ClashSheet(shield=shield))
        assert [[pick.value for pick in part.picks] for part in parts] == offered


def test_the_rules_pages_example():
    mira = seat(
        {"weapons": [{"name": "Sabre", "power": 2}]},
        [{"weapon": "Sabre"}, {"response": "parry"}],
        [15, 13, 11, 17, 10],
    )
    tobin = seat(
        {"weapons": [{"name": "Club"}], "shield": 3, "defense": 1},
        [{"response": "dodge"}, {"weapon": "Club"}, {"response": "block"}],
        [4, 9, 20, 6, 5],
    )
    fight = play(Clash, Mira=mira, Tobin=tobin)
    assert "Tobin takes 11 (12 less 1 defense), and has 39 HP left." in fight.log
    assert "As a counterattack it adds half of the parried 20, for 17." in fight.log
    assert (fight.seats["Tobin"]["hp"], asked(fight)) == (31, {"Mira": "weapon"})
