import pytest
from django.template.loader import render_to_string

from rulesets.engine.contract import Event, Illegal
from rulesets.engine.log import Scene
from rulesets.systems.cinematic import Cinematic, CinematicOptions, CinematicSheet
from tests.rulesets.play import hp, play, seat

THREE_DICE = {"weapon_rank": "C"}
PILLAR = {"name": "Pillar", "stat": "knack", "difficulty": 60, "modifier": 2, "damage": 15}
FRAIL = {"npc": True, "hp_bonus": -190}  # 10 HP


def setup(spacing="hold", attempt=None, expertise=None, range="close"):
    return {"spacing": spacing, "attempt": attempt, "expertise": expertise, "range": range}


HOLD, PULL, PUSH, ARMOR = setup(), setup("pull"), setup("push"), setup(attempt="armor")


def rival(*setups, rolls=(), **sheet):
    """A duelist whose rolls leave out initiative."""
    return seat(sheet, setups, rolls)


def duel(ana, bo, first="Ana", **options):
    seats = {
        name: {**queues, "rolls": [2 if name == first else 1, *queues["rolls"]]}
        for name, queues in {"Ana": ana, "Bo": bo}.items()
    }
    return play(Cinematic, options=options, **seats)


def rows(fight):
    return tuple(duelist.row for duelist in fight.progress.state.duelists)


def pools(fight):
    return [line for line in fight.lines if isinstance(line, Event) and line.rule == "pools"]


def modifiers(fight):
    """Ana's and Bo's, in the latest attack."""
    facts = pools(fight)[-1].facts
    by_name = {facts[side]["who"]: facts[side]["modifier"] for side in ("one", "other")}
    return by_name["Ana"], by_name["Bo"]


def scenes(fight):
    return [line.seats for line in fight.lines if isinstance(line, Scene) and line.in_order]


class TestSheet:
    @pytest.mark.parametrize(
        ("sheet", "health", "pool"),
        [
            ({}, "200", "1d20"),
            ({"armor_rank": "S", "weapon_rank": "D", "masteries": {"geo": "C"}}, "300", "4d20"),
            ({"npc": True, "hp_bonus": 75}, "275", "1d20"),
            (
                {
                    "weapon_rank": "S",
                    "masteries": dict.fromkeys(["geo", "aero", "pyro", "dark", "meta"], "S"),
                },
                "200",
                "26d20",
            ),
        ],
    )
    def test_hp_and_pool(self, sheet, health, pool):
        figures = Cinematic().figures(Cinematic().read_sheet(sheet))
        assert (figures["HP"], figures["Pool"]) == (health, pool)

    @pytest.mark.parametrize(
        ("sheet", "why"),
        [
            ({"hp_bonus": 5}, "Only an NPC"),
            ({"mastery_bonus": {"geo": 5}}, "isn't among the masteries"),
            (
                {"masteries": dict.fromkeys(["geo", "aero", "pyro", "dark", "meta", "mend"], "E")},
                "(?i)masteries",
            ),
        ],
    )
    def test_refused(self, sheet, why):
        with pytest.raises(Illegal, match=why):
            duel(seat(sheet), seat())


class TestSetUps:
    def test_tied_initiative_is_rolled_again_and_an_open_table_asks_the_first_alone(self):
        ana, bo = seat(rolls=[5, 3]), seat(rolls=[5, 4])
        fight = play(Cinematic, options={"setup": "open"}, Ana=ana, Bo=bo)
        assert list(fight.progress.prompt.questions) == ["Bo"]

    def test_they_are_sealed_by_default(self):
        assert duel(rival(), rival()).progress.prompt.is_sealed

    @pytest.mark.parametrize(
        ("anas", "bos", "first", "ends"),
        [
            ([PULL], [PULL], "Ana", (-1, 3)),
            ([PUSH], [PUSH], "Ana", (1, 1)),
            ([PUSH, PUSH], [HOLD, PUSH], "Ana", (2, 2)),
            ([PUSH, PUSH], [HOLD, PUSH], "Bo", (1, 1)),
            ([PUSH, PUSH], [PUSH, HOLD], "Ana", (1, 1)),
            ([PUSH, PUSH], [PUSH, PULL], "Ana", (2, 2)),
        ],
    )
    def test_spacing(self, anas, bos, first, ends):
        dice = [1] * len(anas)
        assert rows(duel(rival(*anas, rolls=dice), rival(*bos, rolls=dice), first)) == ends

    def test_holding_gives_1_for_that_cycle_only(self):
        fight = duel(rival(HOLD, PULL, rolls=[1, 1]), rival(HOLD, HOLD, rolls=[1, 1]))
        assert modifiers(fight) == (0, 1)

    @pytest.mark.parametrize(("used", "rolls"), [(ARMOR, [1]), (setup(expertise="knack"), [9, 1])])
    def test_armor_and_each_maneuver_work_once(self, used, rolls):
        with pytest.raises(Illegal, match="already used"):
            duel(rival(used, used, rolls=rolls), rival(HOLD, HOLD, rolls=[1, 1]))


class TestMasteryChecks:
    @pytest.mark.parametrize("margin", [0, 1])
    @pytest.mark.parametrize(
        ("mastery", "reflex", "spacing", "haste", "save"),
        [
            ("pyro", 0, "pull", False, 10),
            ("slash", 0, "pull", False, 20),
            ("slash", 51, "pull", False, 51),
            ("slash", 51, "push", False, 25),
            ("slash", 51, "pull", True, 25),
            ("slash", 51, "push", True, 25),
            ("slash", 30, "push", False, 20),
        ],
    )
    def test_it_must_beat_the_better_save(self, mastery, reflex, spacing, haste, save, margin):
        ana = rival(setup(spacing, mastery), rolls=[save + margin, 1, 1], masteries={mastery: "D"})
        bos = setup(spacing, "armor" if haste else None)
        bo = rival(bos, rolls=[5, 1], will=10, fortitude=20, reflex=reflex)
        assert modifiers(duel(ana, bo))[0] == 5 * margin

    def test_a_typed_bonus_and_an_agreed_reward(self):
        sheet = {"masteries": {"geo": "E"}, "mastery_bonus": {"geo": 40}}
        ana = rival(setup("pull", "geo"), rolls=[11, 1], **sheet)
        assert modifiers(duel(ana, rival(PULL, rolls=[50, 1]), check_reward=7)) == (7, 0)

    def test_the_first_duelists_comes_first(self):
        geo = {"masteries": {"geo": "E"}}
        ana = rival(setup("pull", "geo"), rolls=[10, 10, 1], **geo)
        bo = rival(setup("pull", "geo"), rolls=[90, 50, 1], **geo)
        assert modifiers(duel(ana, bo, "Bo")) == (0, 5)

    def test_the_mastery_must_be_held(self):
        with pytest.raises(Illegal, match='“attempt” can\'t be "geo"'):
            duel(rival(setup(attempt="geo")), rival(HOLD))


class TestManeuvers:
    @pytest.mark.parametrize(
        ("expertise", "roll", "gains"),
        [
            ("knowledge", 41, (2, -1)),
            ("awareness", 39, (-1, 2)),
            ("presence", 41, (0, -3)),
            ("presence", 39, (-3, 0)),
        ],
    )
    def test_the_higher_gains_the_effect(self, expertise, roll, gains):
        ana = rival(setup("pull", None, expertise), rolls=[40, roll, 1], **{expertise: 15})
        bo = rival(PULL, rolls=[50, 50, 1], **{expertise: 5})
        assert modifiers(duel(ana, bo)) == gains

    @pytest.mark.parametrize("expertise", ["fitness", "knack"])
    @pytest.mark.parametrize(
        ("roll", "anas", "bos", "ends"),
        [
            (90, "close", "far", (3, 3)),
            (90, "far", "close", (1, 3)),
            (10, "far", "close", (-1, -1)),
            (10, "close", "far", (-1, 1)),
        ],
    )
    def test_the_winner_alone_moves_to_their_range(self, expertise, roll, anas, bos, ends):
        ana = rival(setup("pull", None, expertise, anas), rolls=[roll, 1])
        assert rows(duel(ana, rival(setup("pull", range=bos), rolls=[50, 1]))) == ends


class TestRange:
    @pytest.mark.parametrize(
        ("mastery", "anas", "bos", "options", "gain"),
        [
            ("summon", PUSH, PULL, {}, 3),
            ("hyper", PULL, PULL, {}, 0),
            ("evoke", PULL, PULL, {"ranged_gap": "at_least"}, 3),
            ("evoke", PUSH, HOLD, {"ranged_gap": "at_least"}, 0),
            ("dyna", PUSH, PUSH, {}, 3),
            ("battle", PUSH, PUSH, {"close_bonus": 4}, 4),
            ("battle", PUSH, HOLD, {}, 0),
            ("ranged", PUSH, PULL, {}, 0),
        ],
    )
    def test_masteries(self, mastery, anas, bos, options, gain):
        ana = rival(anas, rolls=[1], masteries={mastery: "E"})
        assert modifiers(duel(ana, rival(bos, rolls=[1]), **options))[0] == gain

    @pytest.mark.parametrize(
        ("liked", "bos", "gains"),
        [("far", None, (3, 0)), ("close", None, (4, 0)), ("far", "armor", (3, 4))],
    )
    def test_haste_replaces_both_bonuses(self, liked, bos, gains):
        evoker = {"rolls": [1], "masteries": {"evoke": "E"}}
        ana = rival(setup("push", "armor", range=liked), **evoker)
        assert modifiers(duel(ana, rival(setup("pull", bos), **evoker), close_bonus=4)) == gains


class TestAttacks:
    def test_dice_land_by_modifier_and_deal_their_face(self):
        ana = rival(HOLD, rolls=[9, 8, 10, 2], weapon_rank="B")
        fight = duel(ana, rival(PULL, rolls=[10, 10, 10], **THREE_DICE))
        assert hp(fight) == (180, 179)
        assert pools(fight)[0].text == "Ana (+1) lands 9 + 10 + 2 = 21. Bo (+0) lands 10 + 10 = 20."

    @pytest.mark.parametrize(
        ("anas", "bos", "lost"),
        [
            (None, None, (27, 19)),
            ("light", None, (27, 30)),
            ("heavy", None, (12, 19)),
            ("light", "light", (33, 30)),
            ("heavy", "heavy", (12, 0)),
            ("light", "heavy", (27, 19)),
            ("heavy", "light", (27, 19)),
        ],
    )
    def test_surge_and_indomitable(self, anas, bos, lost):
        ana, bo = (
            rival(ARMOR if armor else HOLD, rolls=rolls, armor=armor or "medium", **THREE_DICE)
            for armor, rolls in ((anas, [3, 11, 19]), (bos, [15, 12, 6]))
        )
        assert hp(duel(ana, bo)) == (200 - lost[0], 200 - lost[1])

    @pytest.mark.parametrize(
        ("roll", "order"), [(11, ("Ana", "Bo")), (10, ("Bo", "Ana")), (9, ("Bo", "Ana"))]
    )
    def test_whoever_dealt_more_writes_first(self, roll, order):
        assert scenes(duel(rival(HOLD, rolls=[roll]), rival(HOLD, rolls=[10]), "Bo")) == [order]


class TestEndings:
    @pytest.mark.parametrize(("last", "winners"), [(6, ["Ana"]), (5, []), (4, ["Bo"])])
    def test_more_hp_wins_after_three_cycles(self, last, winners):
        fight = duel(rival(*[HOLD] * 3, rolls=[5, 5, last]), rival(*[HOLD] * 3, rolls=[5, 5, 5]))
        assert (fight.finished, fight.winners) == (True, winners)

    def test_hp_counts_below_zero(self):
        ana = rival(HOLD, rolls=[12], **FRAIL)
        fight = duel(ana, rival(PULL, rolls=[13], **FRAIL))
        assert (hp(fight), fight.winners) == ((0, 0), ["Bo"])
        assert not fight.progress.result.dead

    def test_two_deaths_are_a_draw(self):
        ana, bo = rival(HOLD, rolls=[12], **FRAIL), rival(PULL, rolls=[13], **FRAIL)
        fight = duel(ana, bo, narrated=True, to_the_death=True)
        assert (fight.finished, fight.winners) == (True, [])
        assert [report["dead"] for report in fight.seats.values()] == [True, True]

    @pytest.mark.parametrize(
        "options", [{"fight_to_zero": True}, {"narrated": True, "to_the_death": True}]
    )
    def test_a_fight_to_zero_keeps_only_the_modifiers(self, options):
        arena = [{"row": 0, "modifier": 2, "damage": 5}]
        ana = rival(HOLD, HOLD, ARMOR, rolls=[1, 1, 1, 2, 9], armor="light")
        bo = rival(*[HOLD] * 3, rolls=[9, 9, 9, 9, 11], **FRAIL)
        fight = duel(ana, bo, rows=arena, **options)
        assert (hp(fight), fight.winners) == ((200 - 36 - 15 - 11, 0), ["Ana"])
        assert fight.seats["Bo"]["dead"] is ("to_the_death" in options)
        assert len(scenes(fight)) == 3


class TestSwiftDuels:
    def test_each_third_has_its_own_set_up_and_all_damage_lands_together(self):
        ana = rival(HOLD, PULL, setup("pull", "armor"), rolls=[12, 12, 3], armor="light")
        bo = rival(PULL, HOLD, HOLD, rolls=[13, 13, 20], **FRAIL)
        fight = duel(ana, bo, swift=True)
        assert [event.facts["one"]["damage"] for event in pools(fight)] == [12, 0, 3]
        assert (hp(fight), len(scenes(fight))) == ((154, 0), 1)

    def test_a_fight_to_zero_goes_on_at_the_third_modifiers(self):
        ana = rival(PULL, PULL, HOLD, rolls=[1, 1, 1, 10])
        bo = rival(HOLD, HOLD, PULL, rolls=[5, 5, 5, 11], **FRAIL)
        assert hp(duel(ana, bo, swift=True, fight_to_zero=True)) == (174, 0)

    def test_each_set_up_has_its_own_arena_damage(self):
        ana = rival(*[setup(attempt="Pillar")] * 3, rolls=[99, 1, 99, 1, 1, 1])
        bo = rival(*[HOLD] * 3, rolls=[9, 9, 9])
        fight = duel(ana, bo, swift=True, attempts=[PILLAR], rows=[{"row": 0, "damage": 10}])
        assert hp(fight) == (200 - 27 - 30, 200 - 30)


class TestArenas:
    def test_a_rows_damage_is_not_dealt_by_the_enemy(self):
        arena = [{"row": 3, "name": "Lava", "damage": 30}, {"row": 3, "modifier": 4}]
        fight = duel(rival(HOLD, rolls=[7]), rival(PULL, rolls=[5]), rows=arena)
        assert (hp(fight), modifiers(fight)) == ((195, 170), (1, 4))
        assert scenes(fight) == [("Bo", "Ana")]

    @pytest.mark.parametrize(("roll", "modifier", "left"), [(50, 3, 185), (49, 1, 200)])
    def test_an_attempt_must_reach_its_difficulty_and_passes_indomitable(
        self, roll, modifier, left
    ):
        ana = rival(setup(attempt="Pillar"), rolls=[roll, 20], knack=10)
        fight = duel(ana, rival(ARMOR, rolls=[1], armor="heavy"), attempts=[PILLAR])
        assert (modifiers(fight)[0], hp(fight)[1]) == (modifier, left)

    @pytest.mark.parametrize("name", ["Pillar", "armor", "slash"])
    def test_an_attempts_name_must_be_its_own(self, name):
        with pytest.raises(Illegal, match="already an attempt"):
            duel(rival(), rival(), attempts=[PILLAR, {**PILLAR, "name": name}])


class TestFairMatches:
    @pytest.mark.parametrize(
        ("options", "why"),
        [({"narrated": True}, "must be an NPC"), ({"to_the_death": True}, "Only a narrated duel")],
    )
    def test_players_cannot_kill_each_other(self, options, why):
        with pytest.raises(Illegal, match=why):
            duel(rival(), rival(), **options)

    @pytest.mark.parametrize(
        ("ranks", "weapon", "npc", "warning"),
        [
            ("CEEE", "B", False, None),
            ("CEEE", "C", False, "the pools differ"),
            ("CCC", "B", False, "Bo has fewer than four masteries"),
            ("DDDD", "B", False, "Bo has no mastery at C or above"),
            ("", "E", True, None),
        ],
    )
    def test_the_mismatch_warning_against_eight_dice(self, ranks, weapon, npc, warning):
        def sheet(ranks, **more):
            masteries = dict(zip(["geo", "aero", "pyro", "dark"], ranks, strict=False))
            return CinematicSheet(masteries=masteries, **more)

        sheets = {"Ana": sheet("CCCD"), "Bo": sheet(ranks, weapon_rank=weapon, npc=npc)}
        warnings = Cinematic().warnings(CinematicOptions(), sheets)
        assert [warning in text for text in warnings] == ([True] if warning else [])


class TestFragments:
    def draw(self, event):
        return render_to_string(Cinematic.fragments[event.rule], {"event": event})

    def test_the_pools_give_each_dies_fate_in_words(self):
        ana = rival(ARMOR, rolls=[3, 11, 19], armor="light", **THREE_DICE)
        [event] = pools(duel(ana, rival(HOLD, rolls=[15, 12], weapon_rank="D")))
        html = self.draw(event)
        assert [html.count(f"> {fate}") for fate in ("landed", "missed", "surged", "no die")] == [
            3,
            1,
            1,
            1,
        ]

    def test_the_map_shows_far_off_rows_and_keeps_names_as_text(self):
        board = duel(rival(), rival(), rows=[{"row": 9, "name": "<b>", "damage": 4}]).progress.board
        shown = [(row["row"], *row["here"]) for row in board.facts["rows"]]
        assert shown == [(-1,), (0, "Ana"), (1,), (2, "Bo"), (3,), (9,)]
        assert "&lt;b&gt;: 4 damage" in self.draw(board)
        assert self.draw(board).count("row-map-after-gap") == 1


def test_the_rules_pages_example():
    evoker = {"masteries": {"evoke": "C"}, "weapon_rank": "D"}
    mira = rival(setup(attempt="evoke"), rolls=[55, 6, 17, 2, 9], **evoker)
    tobin = rival(ARMOR, rolls=[40, 14, 20, 16], masteries={"crush": "C"}, armor="heavy")
    fight = duel(mira, tobin)
    assert (modifiers(fight), hp(fight), scenes(fight)) == ((9, 1), (170, 185), [("Bo", "Ana")])
