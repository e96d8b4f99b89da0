import pytest

from rulesets.engine.contract import Illegal
from rulesets.rulebooks.formulas import free


@pytest.mark.parametrize(
    ("text", "dice", "label"),
    [
        ("2d6+3 to leap the gap", "2d6+3", "to leap the gap"),
        ("2d6 + 3 to leap", "2d6 + 3", "to leap"),
        ("D20", "D20", ""),
        ("d20 or die trying", "d20", "or die trying"),
        ("d20 in the dark", "d20", "in the dark"),
        ("d20 (Perception)", "d20", "(Perception)"),
        ("d6 3 times over", "d6", "3 times over"),
        ("max(d20, d20) − 1 with advantage", "max(d20, d20) − 1", "with advantage"),
    ],
)
def test_where_the_dice_end_and_the_label_begins(text, dice, label):
    assert free.split(text) == (dice, label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing to roll"),
        ("100", "has no dice"),
        ("for luck", "neither dice nor a number"),
        ("d20 + strength to climb", "only dice and numbers"),
        ("1-100", "Write a range as 1..100"),
        ("d" + "6" * 200, "100 characters"),
    ],
)
def test_what_cannot_be_read_says_why(text, cause):
    with pytest.raises(Illegal, match=cause):
        free.split(text)


@pytest.mark.parametrize(
    ("dice", "faces", "result"),
    [
        ("2d6+3", [4, 5], "12"),
        ("4d6kh3", [1, 6, 2, 3], "11"),
        ("2d20kl - d4", [17, 3, 4], "-1"),
        ("2d6!kh1", [6, 6, 1, 5], "13"),
        ("3d10cs>=7", [7, 6, 10], "2"),
        ("0..10", [1], "0"),
        ("d6 / 2", [5], "2½"),
        ("floor(d6 / 2)", [5], "2"),
        ("(d4)d6", [2, 3, 4], "7"),
        ("d20 + 2 >= 15", [13], "yes"),
        ("d1!", [1] * 11, "11"),
    ],
)
def test_what_it_comes_to(dice, faces, result):
    left = list(faces)
    assert free.roll("Ana", dice, "", lambda seat, sides: left.pop(0)).result == result
    assert not left


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("101d6", "up to 100 dice"),
        ("60d6 + 60d6", "up to 100 dice"),
        ("d0", "sides"),
        ("2d6kh0", "keep at least one"),
        ("d6 / 0", "divides by zero"),
        ("d6 * 999999999 * 9", "grown past"),
        ("floor(d6, 2)", "that many numbers"),
    ],
)
def test_what_cannot_be_rolled_says_why(dice, cause):
    with pytest.raises(Illegal, match=cause):
        free.roll("Ana", dice, "", lambda seat, sides: 1)
