"""Taking in what was typed or pasted: leaving out what has counted, and matching the names."""

import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from encounters.game_chat import ChatRoll, seats_called
from encounters.models.scores import ANY_FOE, HeldRoll
from encounters.refusals import Refused

from .tally import Tally, named

MOST_HELD = 200


def take_in(tally: Tally, rolls: Sequence[ChatRoll], takers: Collection[str]) -> list[HeldRoll]:
    """Hold those that have a name. Returns the others, which are for whoever is up."""
    score = tally.score
    entered = [
        HeldRoll(number=number, who=roll.who, face=roll.face, span=roll.span, key=_key(roll))
        for number, roll in enumerate(rolls, score.entered + 1)
    ]
    score.entered += len(entered)
    repeats = _repeats(tally, entered, is_timed=all(roll.time for roll in rolls))
    new = [roll for roll in entered if roll not in repeats]
    if len(score.held) + len(new) > MOST_HELD:
        raise Refused(f"That is over {MOST_HELD} rolls at once. Paste a round or two at a time.")
    if repeats:
        score.report.append(f"Entered before, so not counted again: {named(repeats)}.")
    if not any(roll.who for roll in rolls):
        return new
    for roll in new:
        roll.seat = _seat_of(tally, roll)
    unasked = [roll for roll in new if roll.seat and roll.seat not in takers]
    if unasked:
        score.report.append(f"Not awaited, so left out: {named(unasked)}.")
    score.held += [roll for roll in new if roll not in unasked]
    return []


def candidates(tally: Tally, roll: HeldRoll) -> list[str]:
    names = [seat.name for seat in tally.seats if seat.in_fight]
    return [roll.who] if roll.who in names and not roll.key else seats_called(roll.who, names)


def _seat_of(tally: Tally, roll: HeldRoll) -> str | None:
    """Among the party's rolls, "You" is the GM rolling for the foes."""
    if not roll.who:
        return ANY_FOE
    if roll.who in tally.score.names:
        return tally.score.names[roll.who]
    fitting = candidates(tally, roll)
    return fitting[0] if len(fitting) == 1 else None


def _key(roll: ChatRoll) -> str:
    return hashlib.sha256(repr(roll).encode()).hexdigest()[:12] if roll.span else ""


def _repeats(tally: Tally, rolls: list[HeldRoll], *, is_timed: bool) -> list[HeldRoll]:
    """With no timestamps, a d20 soon prints the same line again. So one from an earlier round is
    a new roll if it comes among new lines, and beside none that it came beside then.
    """
    encounter, score = tally.encounter, tally.score
    counted = [line for line in score.counted if not encounter.is_undone(line.sequence)]
    held, keys = [roll.key for roll in score.held], [roll.key for roll in rolls]
    earlier = [*(line.key for line in counted), *held]
    if not is_timed and set(keys) - set(earlier):
        pairs = set(pairwise(earlier)) & set(pairwise(keys))
        recent = [line.key for line in counted if line.round == encounter.round]
        suspect = {*recent, *held, *(key for pair in pairs for key in pair)}
        earlier = [key for key in earlier if key in suspect]
    left, repeats = Counter(earlier), []
    for roll in rolls:
        if roll.key and left[roll.key]:
            left[roll.key] -= 1
            repeats.append(roll)
    return repeats
