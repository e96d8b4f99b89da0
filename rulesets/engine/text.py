"""How the log reads as plain text."""

from collections.abc import Sequence

from .contract import Event
from .log import Answer, Hand, Interrupt, Line, Roll, Scene

_HANDS: dict[Hand, str] = {
    "player": "",
    "gm": " (played by the GM)",
    "bot": " (played by a bot)",
    "default": " (played by default)",
}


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


def answer_text(answer: Answer) -> str:
    return choice_text(answer.seat, answer.label, answer.by)


def choice_text(seat: str, label: str, by: Hand = "player") -> str:
    return f"{seat} chooses: {label}{_HANDS[by]}."


def listed(words: Sequence[str], last: str = "and") -> str:
    """As in “Ana, Bo and Cy”."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def _roll_text(roll: Roll) -> str:
    faces = ", ".join(map(str, roll.faces))
    typed = " (typed in)" if roll.typed else ""
    return f"{roll.seat} rolls {len(roll.faces)}d{roll.sides} for {roll.why}: {faces}{typed}."


def _scene_text(scene: Scene) -> str:
    writers = ", then ".join(scene.seats) if scene.in_order else listed(scene.seats)
    text = f"A scene for {writers}" if writers else "A scene"
    if scene.most_posts:
        posts = "post" if scene.most_posts == 1 else "posts"
        text += f" (at most {scene.most_posts} {posts} each)"
    return f"{text}."
