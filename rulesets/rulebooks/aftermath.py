"""What a seat takes to the next fight under a rulebook, and which events are blows and heals."""

from copy import deepcopy
from math import ceil

from rulesets.engine.contract import Carried, Event, HpChange, Level

from .numbers import Exact, read_shown
from .parts.tracks import Gauge, in_a_sentence
from .running.play import Play
from .running.program import Program
from .running.state import Held, Seat


def carried_by(program: Program, play: Play) -> dict[str, Carried]:
    """`play` is on a copy of the state, since this opens the party's tracks afresh."""
    carried = {}
    for number, seat in enumerate(play.seats):
        if not seat.is_foe:
            was = deepcopy(seat)
            program.open_tracks(play, number)
            levels = {
                gauge.label: Level(
                    _short_of_out(gauge, seat, ceil(gauge.get(was))), ceil(gauge.get(seat))
                )
                for gauge in _carried_tracks(program)
            }
            carried[seat.name] = Carried(
                {label: level for label, level in levels.items() if level.change},
                {program.code.effects[n].label: held.left for n, held in was.conditions.items()},
            )
    return carried


def carry_in(program: Program, play: Play, seat: Seat, carried: Carried) -> None:
    for gauge in _carried_tracks(program):
        if level := carried.tracks.get(gauge.label):
            was = ceil(gauge.get(seat))
            change = _short_of_out(gauge, seat, was + level.change) - was
            gauge.add(play, seat, change, is_silent=True)
    seat.conditions = {
        name: Held(carried.conditions[effect.label], link=None, is_fresh=False)
        for name, effect in sorted(program.code.effects.items())
        if effect.label in carried.conditions
    }


def _carried_tracks(program: Program) -> list[Gauge]:
    """A word, such as a stance, belongs to one fight, and so does a track that no log tells of."""
    return [g for g in program.code.tracks.values() if not (g.track.choices or g.track.quiet)]


def _short_of_out(gauge: Gauge, seat: Seat, value: int) -> int:
    """Within the track's limits, and one step from the end that would put the seat out."""
    if (most := seat.most[gauge.index]) is not None:
        value = min(value, most - (gauge.track.out == "full"))
    return max(value, seat.least[gauge.index] + (gauge.track.out == "empty"))


def hp_change(program: Program, event: Event) -> HpChange | None:
    facts = event.facts
    if event.rule not in ("damage", "change") or "whom" not in facts:
        return None
    for gauge in program.fatal[:1]:
        if facts["track"] == in_a_sentence(gauge.label):
            gain: Exact = read_shown(facts["now"]) - read_shown(facts["was"])
            return HpChange(facts["whom"], gain if gauge.track.out == "empty" else -gain)
    return None
