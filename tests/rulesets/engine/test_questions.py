import pytest

from rulesets.engine.contract import YES_OR_NO, Illegal, Part, Pick, Question

TARGET = Part("target", "Target", (Pick("Imp", "the Imp"), Pick("Orc", "the Orc")))
POTENT = Part("potent", "Potent", YES_OR_NO, default=False)
ACTIONS = (
    Pick("attack", "Attack", parts=(TARGET,)),
    Pick("heal", "Heal", parts=(POTENT,)),
    Pick("flee", "Flee", blocked="the door is shut"),
    Pick(1, "One"),
)
TURN = Question("turn", "Your turn.", (Part("action", "Action", ACTIONS),))
FACE = Question("face", "Roll.", (Part("face", "Face", (), span=(1, 6)),))


def test_defaults_are_filled_in():
    assert TURN.accept({"action": "heal"}) == {"action": "heal", "potent": False}


def test_saying_no_to_what_was_not_offered_is_harmless():
    assert TURN.accept({"action": 1, "potent": False, "target": None}) == {"action": 1}


@pytest.mark.parametrize(
    ("choice", "complaint"),
    [
        ({}, 'needs “action”: "attack", "heal", 1'),
        ({"action": "attack"}, "needs “target”"),
        ({"action": "flee"}, "Flee isn't available: the door is shut"),
        ({"action": "dance"}, 'can\'t be "dance"'),
        ({"action": True}, "can't be true"),
        ({"action": 1.0}, "can't be 1.0"),
        ({"acton": 1}, "Did you mean “action”"),
        ({"action": "heal", "target": "Imp"}, "“target” doesn't go with"),
    ],
)
def test_a_refusal_says_why(choice, complaint):
    assert not TURN.allows(choice)
    with pytest.raises(Illegal, match=complaint):
        TURN.accept(choice)


def test_a_span_takes_whole_numbers_within_it():
    faces = [0, 1, 6, 7, True, 2.0, "3"]
    assert [face for face in faces if FACE.allows({"face": face})] == [1, 6]


def test_every_legal_choice_is_listed():
    assert list(TURN.choices()) == [
        {"action": "attack", "target": "Imp"},
        {"action": "attack", "target": "Orc"},
        {"action": "heal", "potent": True},
        {"action": "heal", "potent": False},
        {"action": 1},
    ]


def test_the_safe_choice_is_the_fallback_or_else_the_first():
    assert TURN.safe_choice() == {"action": "attack", "target": "Imp"}
    careful = Question("turn", "Your turn.", TURN.parts, fallback={"action": "heal"})
    assert careful.safe_choice() == {"action": "heal", "potent": False}


def test_a_choice_is_described_without_its_untouched_extras():
    assert TURN.describe({"action": "attack", "target": "Orc"}) == "Attack · the Orc"
    assert TURN.describe({"action": "heal"}) == "Heal"
    assert Question("roll", "Ready?", verb="Roll").describe({}) == "Roll"
