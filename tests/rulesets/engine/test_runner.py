import pytest

from rulesets.engine import runner
from rulesets.engine.contract import (
    YES_OR_NO,
    Card,
    Duel,
    Duelist,
    DuelSystem,
    Event,
    Illegal,
    Options,
    Part,
    Question,
    Sheet,
)
from rulesets.engine.log import Interrupt, Roll, Setup

READY = Question("ready", "Ready?")
PRESS = Question("press", "Press on?", (Part("press", "Press", YES_OR_NO),))
BOTH_READY = {"Ana": {}, "Bo": {}}


class Bout(Duel):
    duelists: list[Duelist]


class Sparring(DuelSystem):
    """Both roll a d6. Then Ana, unless she has only 1 HP, may deal her face to Bo."""

    key = name = "sparring"
    sheet_type, options_type, state_type = Sheet, Options, Bout
    typed_die = 6

    def face_off(self, options, sheets):
        return Bout([Duelist(name, 10, 10) for name in sheets])

    def turn(self, state, table):
        ana, bo = state.duelists
        table.ask_together({"Ana": READY, "Bo": READY})
        face, _ = table.roll_together(["Ana", "Bo"], 6, "the blow")
        answers = table.ask_together(lambda: {"Ana": PRESS} if ana.hp > 1 else {})
        if answers and answers["Ana"]["press"]:
            bo.hp -= face + table.roll("Ana", 4, "luck")
            table.say("hit", "{who} has {hp}.", who="Bo", hp=bo.hp)
            table.whisper("aside", "Psst.")
        table.interrupts()
        state.round += 1

    def cards(self, state):
        return [Card(d.name, (d.hp_bar,)) for d in state.duelists]

    def is_due(self, state, trigger):
        return state.round >= trigger["round"]


SYSTEM = Sparring()


def dice(*faces):
    queue = list(faces)
    return lambda seat, sides: queue.pop(0)


def begin(*interrupts, typed=False):
    setup = Setup("sparring", 1, {}, BOTH_READY, typed_rolls=typed)
    return runner.begin(SYSTEM, setup, dice(), interrupts)


def answer(progress, choices, *faces):
    return runner.answer(SYSTEM, progress.fight, choices, dice(*faces))


def command(progress, **data):
    return runner.command(SYSTEM, progress.fight, data, dice())


def mid_turn(progress=None):
    return answer(progress or begin(), BOTH_READY, 3, 5)


def whole_turn(progress):
    return answer(mid_turn(progress), {"Ana": {"press": False}})


def rules(progress):
    return [line.rule for line in progress.lines if isinstance(line, Event)]


def hp(progress):
    return [duelist.hp for duelist in progress.state.duelists]


def set_hp(seat, to):
    return {"command": "set_hp", "seat": seat, "hp": to}


def test_a_prompt_to_several_seats_is_sealed():
    assert begin().prompt.is_sealed
    assert not mid_turn().prompt.is_sealed


def test_going_on_keeps_the_old_dice_and_logs_only_what_is_new():
    assert answer(mid_turn(), {"Ana": {"press": True}}, 2).lines == [
        Roll("Ana", 4, [2], "luck"),
        Event("hit", "Bo has 5.", {"who": "Bo", "hp": 5}),
        Event("aside", "Psst.", secret=True),
    ]


def test_a_finished_turn_leaves_nothing_to_replay():
    progress = whole_turn(whole_turn(begin()))
    assert (progress.fight.turn, progress.fight.inputs) == (3, ())


def test_a_prompt_needs_every_seat_that_it_asks():
    with pytest.raises(Illegal, match="for Ana, Bo"):
        answer(begin(), {"Ana": {}})


def test_a_bad_sheet_or_option_is_named():
    with pytest.raises(Illegal, match="Bo's sheet: “hp”"):
        runner.begin(SYSTEM, Setup("sparring", 1, {}, {"Ana": {}, "Bo": {"hp": 1}}), dice())
    with pytest.raises(Illegal, match="The options: “fast”"):
        runner.begin(SYSTEM, Setup("sparring", 1, {"fast": True}, BOTH_READY), dice())


class TestCommands:
    def test_one_acts_at_once_and_the_prompt_is_put_again(self):
        before = mid_turn()
        after = command(before, **set_hp("Bo", 7))
        assert (hp(after), rules(after), after.prompt) == ([10, 7], ["set_hp"], before.prompt)

    def test_one_is_replayed_in_its_place_and_logged_once(self):
        after = answer(command(mid_turn(), **set_hp("Bo", 7)), {"Ana": {"press": True}}, 1)
        assert (hp(after), rules(after)) == ([10, 3], ["hit", "aside"])

    def test_one_can_take_the_question_away(self):
        after = command(mid_turn(), **set_hp("Ana", 1))
        assert (after.state.round, list(after.prompt.questions)) == (2, ["Ana", "Bo"])

    def test_one_can_end_the_fight_part_way_through_a_turn(self):
        after = command(mid_turn(), command="yield", seat="Ana")
        assert (after.prompt, after.result.winners) == (None, ("Bo",))
        assert runner.resume(SYSTEM, after.fight).result == after.result
        with pytest.raises(Illegal, match="over"):
            command(after, command="agree_draw")

    @pytest.mark.parametrize(
        ("data", "complaint"),
        [
            ({"command": "explode"}, "no such command"),
            ({"command": ["yield"]}, "no such command"),
            (set_hp("Cy", 1), "Nobody called Cy"),
            (set_hp("Bo", -1), "“hp” can't be -1"),
        ],
    )
    def test_a_bad_one_is_refused(self, data, complaint):
        with pytest.raises(Illegal, match=complaint):
            command(mid_turn(), **data)


class TestTypedRolls:
    def asked(self):
        return answer(begin(typed=True), BOTH_READY)

    def test_rolls_made_together_are_one_prompt(self):
        topics = {seat: q.topic for seat, q in self.asked().prompt.questions.items()}
        assert topics == {"Ana": runner.TYPED_ROLL, "Bo": runner.TYPED_ROLL}

    def test_a_typed_face_is_marked_and_a_blank_one_is_rolled(self):
        assert answer(self.asked(), {"Ana": {"face": 0}, "Bo": {}}, 4).lines == [
            Roll("Ana", 6, [0], "the blow", typed=True),
            Roll("Bo", 6, [4], "the blow"),
        ]

    def test_other_dice_are_never_typed(self):
        typed = answer(self.asked(), {"Ana": {"face": 6}, "Bo": {"face": 1}})
        assert hp(answer(typed, {"Ana": {"press": True}}, 2)) == [10, 2]

    @pytest.mark.parametrize("face", [-1, 7, "3", 2.5])
    def test_a_face_that_the_die_lacks_is_refused(self, face):
        with pytest.raises(Illegal, match=r"Ana's choice.*from 0 to 6"):
            answer(self.asked(), {"Ana": {"face": face}, "Bo": {}})


class TestPreparedInterrupts:
    def test_one_stays_out_of_the_log_until_it_is_due_and_fires_once(self):
        interrupt = Interrupt(1, {"round": 2}, [set_hp("Bo", 4)])
        first = whole_turn(begin(interrupt))
        second = whole_turn(first)
        assert first.lines == []
        assert (second.lines[0], hp(second)) == (interrupt, [10, 4])
        assert whole_turn(second).lines == []

    def test_those_due_together_fire_in_order(self):
        interrupts = [Interrupt(n, {"round": 1}, [set_hp("Bo", n)]) for n in (1, 2)]
        assert hp(whole_turn(begin(*interrupts))) == [10, 2]

    def test_a_part_that_cannot_happen_fizzles_and_the_rest_goes_on(self):
        after = whole_turn(begin(Interrupt(1, {"round": 1}, [set_hp("Cy", 1), set_hp("Bo", 4)])))
        assert (rules(after), hp(after)) == (["fizzled", "set_hp"], [10, 4])

    def test_one_can_end_the_fight(self):
        after = whole_turn(begin(Interrupt(1, {"round": 1}, [set_hp("Bo", 0), set_hp("Ana", 1)])))
        assert (after.result.winners, hp(after)) == (("Ana",), [10, 0])
