import pytest

from rulesets.engine.contract import Event
from rulesets.engine.log import Answer, Interrupt, Roll, Scene
from rulesets.engine.text import answer_text, line_text


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (Event("victory", "Ana wins."), "Ana wins."),
        (Roll("Ana", 6, [3, 4], "a saving roll"), "Ana rolls 2d6 for a saving roll: 3, 4."),
        (Roll("Bo", 1000, [0], "a heal", typed=True), "Bo rolls 1d1000 for a heal: 0 (typed in)."),
        (Scene(("Ana", "Bo", "Cy")), "A scene for Ana, Bo and Cy."),
        (Scene(("Bo", "Ana"), in_order=True), "A scene for Bo, then Ana."),
        (Scene(("Ana", "Bo"), most_posts=2), "A scene for Ana and Bo (at most 2 posts each)."),
        (Interrupt(1, {"round": 2}, [{"hp": 9}]), "An interrupt that the GM prepared fires."),
    ],
)
def test_a_line_reads_as_a_sentence(line, text):
    assert line_text(line) == text


def test_an_answer_says_when_its_player_did_not_give_it():
    assert answer_text(Answer("Ana", {}, "Jab", "n", "s", "c")) == "Ana chooses: Jab."
    by_bot = Answer("Ana", {}, "Jab", "n", "s", "c", by="bot")
    assert answer_text(by_bot) == "Ana chooses: Jab (played by a bot)."
