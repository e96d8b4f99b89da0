"""A free roll: a formula of dice and numbers, rolled outside any rules."""

from math import floor
from typing import Any

from rulesets.engine.contract import Fault, Illegal, Throw
from rulesets.engine.dice import Dice
from rulesets.engine.log import FreeRoll, Roll

from ..limits import MOST_EXPLOSIONS
from ..numbers import bounded, shown
from ..problems import Mistake
from .compiler import SIGNS
from .dice import Pool, impossible, kept
from .functions import OF_A_NUMBER
from .syntax import ONE, Node, parse

LONGEST_DICE = 100  # characters
EXAMPLE = "2d6+3 to leap the gap"

_FUNCTIONS: dict[str, Any] = {"min": min, "max": max, **OF_A_NUMBER}
_DICE = ("dice", "range")


def split(text: str) -> tuple[str, str]:
    """The dice that the text starts with, and the label after them. Raises `Illegal`."""
    words, cause = text.split(), "there is nothing to roll."
    for count in range(len(text[:LONGEST_DICE].split()), 0, -1):
        dice, label = " ".join(words[:count]), " ".join(words[count:])
        try:
            _check(dice)
        except Mistake as mistake:
            cause = str(mistake)
            continue
        if label.startswith(tuple("+-−*×/<>=")):  # Most likely a bonus, which mustn't be dropped.
            cause = f"“{label:.30}” can't be worked out, since a roll has only dice and numbers."
            break
        return dice, label
    raise Illegal(f"That can't be rolled: {cause} Write it like “{EXAMPLE}”.")


def roll(seat: str, dice: str, label: str, faces: Dice) -> FreeRoll:
    """Raises `Illegal`."""
    roller = _Roller(seat, label or "a free roll", faces)
    try:
        _check(dice)
        total = roller.value(parse(dice))
    except (Mistake, Fault) as error:
        raise Illegal(f"“{dice:.40}” can't be rolled: {error}") from None
    result = ("yes" if total else "no") if isinstance(total, bool) else shown(total)
    return FreeRoll(seat, dice, label, roller.thrown, result)


def _check(dice: str) -> None:
    if len(dice) > LONGEST_DICE:
        raise Mistake(f"the dice can take up to {LONGEST_DICE} characters.")
    if not _has_dice(parse(dice)):
        raise Mistake(f"“{dice}” has no dice in it.")


def _has_dice(node: Node) -> bool:
    """Raises `Mistake` at anything that only a rulebook could work out."""
    is_call = node.kind == "call" and node.word in _FUNCTIONS
    if not is_call and node.kind not in ("number", "negative", "arithmetic", "compare", *_DICE):
        raise Mistake(f"“{node.word or node.kind}” is neither dice nor a number.")
    if is_call and (len(node.parts) > 1) != (node.word in ("min", "max")):
        raise Mistake(f"{node.word} can't take that many numbers.")
    return any([node.kind in _DICE, *map(_has_dice, node.parts)])


class _Roller:
    def __init__(self, seat: str, why: str, faces: Dice) -> None:
        self._seat, self._why, self._faces = seat, why, faces
        self._count = 0
        self.thrown: list[Roll] = []

    def value(self, node: Node) -> Any:
        if node.kind in _DICE:
            return self._pool(node)
        parts = [self.value(part) for part in node.parts]
        match node.kind:
            case "number":
                return node.number
            case "negative":
                return -parts[0]
            case "call":
                return _FUNCTIONS[node.word](*parts)
            case "compare":
                return SIGNS[node.word](*parts)
        return bounded(SIGNS[node.word](*parts))

    def _pool(self, node: Node) -> int:
        parts = (
            (ONE, *node.parts) if node.kind == "range" else (node.parts[0], ONE, *node.parts[1:])
        )
        count, low, high, *success = (floor(self.value(part)) for part in parts)
        self._count += count
        if cause := impossible(count, low, high) or impossible(self._count, low, high):
            raise Mistake(cause)
        pool = Pool(Throw(count, low, high), "!" in node.word, kept(node), *success)
        faces: list[int] = []
        dice = [self._die(pool, faces) for _ in range(count)]
        self.thrown.append(Roll(self._seat, high - low + 1, faces, self._why, low=low))
        return pool.total(dice)

    def _die(self, pool: Pool, faces: list[int]) -> int:
        low, high, start = pool.throw.low, pool.throw.high, len(faces)
        for _ in range(1 + pool.explodes * MOST_EXPLOSIONS):
            faces.append(self._faces(self._seat, high - low + 1) + low - 1)
            if faces[-1] != high:
                break
        return sum(faces[start:])
