"""A bot's thinking is bounded by work rather than by time, so that a seed gives the same fight."""

from typing import Any

_STEPS_A_TURN = 200  # of a rulebook, whose turns can be of any length
_QUESTION = 0.25  # turns


class Spent(Exception):
    pass


class Effort:
    """Counts in short turns, and raises `Spent` once there are none left."""

    def __init__(self, turns: float) -> None:
        self.left = turns

    def turn(self, state: Any) -> None:
        self._spend(1, state)

    def question(self, state: Any) -> None:
        self._spend(_QUESTION, state)

    def _spend(self, turns: float, state: Any) -> None:
        self.left -= turns + getattr(state, "work", 0) / _STEPS_A_TURN
        if self.left < 0:
            raise Spent
