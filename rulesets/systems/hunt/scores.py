"""A roll with its modifiers, and the windows on which it is read."""

from bisect import bisect_left
from enum import IntEnum
from typing import NamedTuple

from .sheets import DIE
from .state import Combatant, Monster

BLIND = -200
VULNERABLE = 200
DODGE = 250

PARALYSED_TOPS = (50, 200, 700, DIE)
SPELL_TOPS = (100, 900)


class Blow(IntEnum):
    CRITICAL_MISS = 0
    MISS = 1
    GLANCING_HIT = 2
    SOLID_HIT = 3
    CRITICAL_HIT = 4


class Score(NamedTuple):
    total: int
    working: str = ""  # the sum behind the total, unless that is a bare roll

    def plus(self, amount: int, why: str) -> "Score":
        if not amount:
            return self
        sign = "+" if amount > 0 else "−"
        working = f"{self.working or self.total} {sign} {abs(amount)} {why}"
        return Score(self.total + amount, working)

    @property
    def shown(self) -> int | str:
        """What to put in a sentence."""
        return f"{self.total} ({self.working})" if self.working else self.total

    def window(self, tops: tuple[int, ...]) -> int:
        """Which window this falls in, counting from 0."""
        return bisect_left(tops, min(max(self.total, 0), DIE))


def own_score(who: Combatant, face: int) -> Score:
    """An attack's or a spell's roll, with the modifiers of whoever rolled it."""
    score = Score(face)
    if "blind" in who.debuffs:
        score = score.plus(BLIND, "for Blind")
    if isinstance(who, Monster):
        score = score.plus(who.roll_bonus, "from the GM")
    return score


def combined(one: Score, other: Score, *, halved: bool) -> Score:
    total = one.total + other.total
    working = f"{one.shown} + {other.shown}"
    return Score(total // 2, f"({working}) ÷ 2") if halved else Score(total, working)


def against(target: Combatant, score: Score) -> Score:
    if "vulnerability" in target.debuffs:
        return score.plus(VULNERABLE, "for Vulnerability")
    return score
