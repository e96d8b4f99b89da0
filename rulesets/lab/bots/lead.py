"""Who is ahead, by what anyone at the table can see."""

from collections import defaultdict
from math import tanh
from typing import Any

from rulesets.engine.runner import AnySystem
from rulesets.rulebooks import RulebookSystem
from rulesets.rulebooks.running.state import Bout

_UNFINISHED = 0.8  # the most that a lead is worth, beside a win
_FOR_STANDING = 0.2  # of a seat's strength, since even at 1 HP it has its turns
_CLEAR_LEAD = 4  # points


def leads(system: AnySystem, state: Any) -> dict[str, float]:
    """By seat, from -1 for a fight that its side has lost to 1 for one that it has won."""
    seats = _tracked(system, state) if isinstance(system, RulebookSystem) else _shown(system, state)
    if state.result:
        won = {side for seat, side, _ in seats if seat in state.result.winners}
        return {seat: (side in won) - bool(won - {side}) for seat, side, _ in seats}
    sides: dict[object, list[float]] = defaultdict(list)
    for _, side, strength in seats:
        sides[side].append(strength)
    means = {side: sum(strengths) / len(strengths) for side, strengths in sides.items()}
    second, first = sorted([0.0, *means.values()])[-2:]
    return {
        seat: _UNFINISHED * (means[side] - (second if means[side] == first else first))
        for seat, side, _ in seats
    }


def _shown(system: AnySystem, state: Any) -> list[tuple[str, object, float]]:
    seats: list[tuple[str, object, float]] = []
    for card in system.cards(state):
        bar = system.deciding_bar(card)
        left = bar.value / bar.maximum if bar and bar.maximum and not bar.word else 0.5
        seats.append((card.seat, card.side or card.seat, 0 if card.down else _strength(left)))
    return seats


def _tracked(system: RulebookSystem, state: Bout) -> list[tuple[str, object, float]]:
    """The cards don't say whether a track is better full or empty, or which is the score."""
    program, seats = system.program, list[tuple[str, object, float]]()
    scores = {} if program.fatal else system.scores(state)
    middle = sum(scores.values()) / (len(scores) or 1)
    for number, seat in enumerate(state.seats):
        left = (
            0.5 + tanh((scores[number] - middle) * 2 / _CLEAR_LEAD) / 2 if number in scores else 1
        )
        for gauge in program.fatal:
            least, most = seat.least[gauge.index], seat.most[gauge.index]
            above = float(gauge.get(seat) - least)
            full = above / (above + _CLEAR_LEAD if most is None else most - least or 1)
            left = min(left, full if gauge.track.out == "empty" else 1 - full)
        seats.append((seat.name, seat.team, 0 if seat.is_down else _strength(left)))
    return seats


def _strength(left: float) -> float:
    return _FOR_STANDING + (1 - _FOR_STANDING) * left
