"""How the log reads as plain text."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from .contract import Event, System
from .log import Answer, FreeRoll, FreeRolls, Hand, Interrupt, Line, Roll, Scene

_HANDS: dict[Hand, str] = {
    "player": "",
    "gm": " (played by the GM)",
    "bot": " (played by a bot)",
    "default": " (played by default)",
}
# Letters and symbols that draw nothing: Hangul's fillers, an empty Braille cell, a null notehead.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"


def captions(system: System[Any, Any, Any], lines: Iterable[Line]) -> list[str]:
    """The events and the rolls among these, as a table shows them."""
    return [
        system.caption(line) if isinstance(line, Event) else line_text(line)
        for line in lines
        if isinstance(line, Event | Roll)
    ]


def line_text(line: Line) -> str:
    match line:
        case Event():
            return line.text
        case Roll():
            return _roll_text(line)
        case Scene():
            return _scene_text(line)
        case Interrupt():
            return "An interrupt that the GM prepared fires."


def free_roll_text(roll: FreeRoll) -> str:
    faces = "; ".join(", ".join(map(str, thrown.faces)) for thrown in roll.thrown)
    asked = f"{roll.dice} {roll.label}".rstrip()
    return f"{roll.seat} rolls {asked}: {roll.result}" + (
        "." if faces == roll.result else f" ({faces})."
    )


def free_rolls_text(free: FreeRolls) -> str:
    """A notice's text, which everyone may read."""
    return (
        "The GM rolls in secret." if free.commitment else " ".join(map(free_roll_text, free.rolls))
    )


def answer_text(answer: Answer) -> str:
    return choice_text(answer.seat, answer.label, answer.by)


def choice_text(seat: str, label: str, by: Hand = "player") -> str:
    return f"{seat} chooses: {label}{_HANDS[by]}."


def listed(words: Sequence[str], last: str = "and") -> str:
    """As in “Ana, Bo and Cy”."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def is_invisible(text: str) -> bool:
    """Whether it has only spaces, controls, joiners, and marks with nothing to sit on."""
    return all(
        character in _BLANKS
        or unicodedata.category(character) in ("Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs")
        for character in text
    )


def _roll_text(roll: Roll) -> str:
    faces = ", ".join(map(str, roll.faces))
    typed = " (typed in)" if roll.typed else ""
    return f"{roll.seat} rolls {roll.dice} for {roll.why}: {faces}{typed}."


def _scene_text(scene: Scene) -> str:
    writers = ", then ".join(scene.seats) if scene.in_order else listed(scene.seats)
    text = f"A scene for {writers}" if writers else "A scene"
    if scene.most_posts:
        posts = "post" if scene.most_posts == 1 else "posts"
        text += f" (at most {scene.most_posts} {posts} each)"
    return f"{text}."
