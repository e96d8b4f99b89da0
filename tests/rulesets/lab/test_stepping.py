import pytest

from rulesets.engine.contract import Illegal
from rulesets.lab import stepping
from rulesets.lab.solver import shelf
from rulesets.lab.stepping import MOST_PROMPTS, Standing, read_line

from .fists import SETUP, SYSTEM


def standing(line):
    return Standing(SYSTEM, SETUP, shelf.work_out(SYSTEM, SETUP), read_line(line))


@pytest.mark.parametrize("seat", SETUP.sheets)
def test_each_move_has_its_worth_and_its_share(seat):
    moves = standing("").moves(seat)
    assert [move.label for move in moves] == ["Rock", "Paper", "Scissors", "Nap"]
    assert [move.worth for move in moves] == pytest.approx([1 / 2, 1 / 2, 1 / 2, 1 / 8], abs=1e-4)
    assert [move.share for move in moves] == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0], abs=1e-3)


def test_another_throw_rolls_other_dice():
    assert {round(standing(f"0.0.0-1.0.{n}").score("Ana"), 4) for n in range(20)} == {0.5, 1}


@pytest.mark.parametrize("line", ["x", "0.0", "0.0.0-4.0.0", "0.0.0" + "-1.0.0" * 30, "٣.0.0"])
def test_a_line_that_cannot_be_played_is_refused(line):
    with pytest.raises(Illegal, match="no such line"):
        standing(line)


def test_heavy_rules_have_shorter_lines_and_a_vast_position_no_figures(monkeypatch):
    monkeypatch.setattr(stepping, "MOST_WORK", 5)
    with pytest.raises(Illegal):
        standing("0.0.0" + "-0.0.0" * 10)
    monkeypatch.setattr(stepping, "MOST_PAIRS", 15)
    assert standing("").score("Ana") is None
    assert len(standing("").moves("Ana")) == 4


def test_a_line_has_a_limit():
    ties = "0.0.0" + "-0.0.0" * MOST_PROMPTS
    assert standing(ties).is_too_long
    with pytest.raises(Illegal):
        standing(f"{ties}-0.0.0")
