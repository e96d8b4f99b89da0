"""What the GM must settle about the rolls that are held, before any is played."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from encounters.game_chat import RANDOM
from encounters.models.scores import ANY_FOE, HeldRoll
from rulesets.engine.contract import Question
from rulesets.engine.runner import TYPED_ROLL
from rulesets.engine.text import listed

from .intake import candidates
from .tally import Tally


class Way(NamedTuple):
    value: str
    label: str
    settle: Callable[[], None]


@dataclass(frozen=True)
class Doubt:
    question: str
    ways: list[Way]
    is_pressing: bool = True  # A passer-by's roll needn't hold the table up.


def doubts(tally: Tally, asked: Mapping[str, Question]) -> list[Doubt]:
    dice = {seat: question for seat, question in asked.items() if question.topic == TYPED_ROLL}
    held = tally.score.held
    strangers = {roll.who: roll for roll in reversed(held) if roll.seat is None}
    found = [_whose(tally, roll, tally.takers(asked)) for roll in reversed(strangers.values())]
    misfits: dict[str, Doubt] = {}  # by their first way, since the foes share their rolls
    doubles: list[Doubt] = []
    for seat in tally.seats:
        rolls, question = tally.held_for(seat), dice.get(seat.name)
        if odd := {doubt.ways[0].value: doubt for doubt in _of_other_dice(tally, rolls, question)}:
            misfits |= odd
        else:
            doubles += _twice(tally, [roll for roll in rolls if roll.seat], question)
    return [*found, *misfits.values(), *_all_at_once(doubles), *doubles]


def _whose(tally: Tally, roll: HeldRoll, takers: list[str]) -> Doubt:
    theirs = [each for each in tally.score.held if each.seat is None and each.who == roll.who]

    def match(seat: str) -> None:
        for each in theirs:
            each.seat = seat
        if "." not in roll.who:  # The same initials may be somebody else's next time.
            tally.score.names[roll.who] = seat

    fitting = candidates(tally, roll)
    labels = {seat: seat for seat in fitting or takers}
    if not fitting:
        labels[ANY_FOE] = f"Me, for the {tally.encounter.system.nouns.foe}s"
    ways = [Way(f"{roll.number} is {seat}", s, partial(match, seat)) for seat, s in labels.items()]
    nobody = Way(f"{roll.number} out", "Leave it out", partial(_leave_out, tally, theirs))
    faces = listed([str(each.face) for each in theirs])
    if fitting:
        return Doubt(f"{roll.who} rolled {faces}. Which is that?", [*ways, nobody])
    return Doubt(f"{roll.who} rolled {faces}, but has no seat.", [nobody, *ways], is_pressing=False)


def _of_other_dice(
    tally: Tally, rolls: list[HeldRoll], question: Question | None
) -> Iterator[Doubt]:
    """A system with one die can tell at once. A rulebook's is known only when it is asked for."""
    if question and (span := question.parts[0].span):
        rolls = rolls[: len(question.parts)]
    elif not tally.encounter.rulebook and (sides := tally.encounter.system.typed_die):
        span = (0, sides)
    else:
        return
    for roll in rolls:
        is_possible = span[0] <= roll.face <= span[1]
        if is_possible and (roll.is_accepted or _is_same_die(roll.span or span, span)):
            continue
        ways = [Way(f"{roll.number} out", "Leave it out", partial(_leave_out, tally, [roll]))]
        if is_possible:
            accept = partial(setattr, roll, "is_accepted", True)
            ways.append(Way(f"{roll.number} counts", f"Count it as {roll.face}", accept))
        how = f" from {roll.span[0]} to {roll.span[1]}" if roll.span else ""
        said = f"{roll.seat or 'You'} rolled {roll.face}{how}"
        yield Doubt(f"{said}, but the die here runs from {span[0]} to {span[1]}.", ways)


def _is_same_die(rolled: tuple[int, int], awaited: tuple[int, int]) -> bool:
    """Final Fantasy XIV can't roll 1,000, so its 999 has always stood in for that die."""
    thousands = {RANDOM, (1, 999), (0, 1000), (1, 1000)}
    return rolled == awaited or {rolled, awaited} <= thousands


def _twice(tally: Tally, rolls: list[HeldRoll], question: Question | None) -> Iterator[Doubt]:
    if len(rolls) <= (len(question.parts) if question else 1) or rolls[-1].is_wanted:
        return

    def keep(kept: list[HeldRoll]) -> None:
        _leave_out(tally, [roll for roll in rolls if roll not in kept])
        for roll in kept:
            roll.is_wanted = True

    last, is_two = rolls[-1].number, len(rolls) == 2
    ways = [Way(f"{last} only {r.number}", f"Only {r.face}", partial(keep, [r])) for r in rolls]
    every = Way(f"{last} all", f"{'Both' if is_two else 'All'}, in order", partial(keep, rolls))
    is_one_name = len({roll.who for roll in rolls}) == 1
    faces = [str(r.face) if is_one_name else f"{r.face} (as {r.who or 'typed'})" for r in rolls]
    times = "twice" if is_two else f"{len(rolls)} times"
    yield Doubt(f"{rolls[0].seat} rolled {times}: {listed(faces)}. Which counts?", [*ways, every])


def _all_at_once(doubles: list[Doubt]) -> Iterator[Doubt]:
    """As when a paste holds two rounds, or a round and its initiative."""

    def keep_all() -> None:
        for doubt in doubles:
            doubt.ways[-1].settle()

    if len(doubles) > 1:
        way = Way(f"{doubles[-1].ways[-1].value} of all", "Count every roll, in order", keep_all)
        yield Doubt(f"{len(doubles)} seats rolled more than once.", [way])


def _leave_out(tally: Tally, rolls: list[HeldRoll]) -> None:
    for roll in rolls:
        tally.spend(roll)
