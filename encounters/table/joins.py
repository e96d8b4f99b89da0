"""An action and its typed roll are two steps, each with its own proof, but one move.

So at a GM's table they read as one entry, and one undo takes both back.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from msgspec import structs

from rulesets.engine.contract import Event
from rulesets.engine.log import Answer, Answered, Record, Scene, Step
from rulesets.engine.runner import is_typed_roll

from .viewers import FEED_LENGTH, Shown, Viewer

REACH = 12  # entries, within which the rest of a move is looked for


@dataclass(frozen=True)
class Joined(Shown):
    joins: tuple[int, ...]  # the sequences of the steps before its last


def continues(earlier: Record, later: Record) -> bool:
    """Whether a step carries on the move of the step before it."""
    if not (isinstance(earlier, Answered) and isinstance(later, Answered)):
        return False
    if any(isinstance(line, Scene) for line in earlier.lines):
        return False
    if _is_roll(earlier):  # It goes on if nothing has come of it yet.
        return not any(isinstance(line, Event) for line in earlier.lines)
    rolling = {answer.seat for answer in later.answers} if _is_roll(later) else set()
    facts = earlier.board.facts if earlier.board else {}
    chooser, *others = (answer.seat for answer in earlier.answers)
    return not others and {chooser, facts.get("now", chooser)} <= rolling


def joined(viewer: Viewer, entries: Iterable[Shown]) -> Iterable[Shown]:
    """Each move as one entry, where its last step is. Whatever came between goes before it."""
    return entries if viewer.encounter.system.is_refereed else _moves(viewer, entries)


def feed(viewer: Viewer, after: int) -> list[Shown]:
    """`Viewer.feed`, in which a new step may complete a move that the page already has."""
    encounter = viewer.encounter
    if encounter.typed_rolls and not encounter.system.is_refereed:
        key = ("moves", after, viewer.is_gm)
        return viewer.snapshot.once(key, lambda: _latest_moves(viewer, after))
    news = viewer.feed(after)
    return news if after else list(joined(viewer, news[::-1]))[::-1]


def _latest_moves(viewer: Viewer, after: int) -> list[Shown]:
    newest_first = viewer.entries.readable().order_by("-sequence")
    news = newest_first.filter(sequence__gt=after)[: FEED_LENGTH * 4]
    earlier = newest_first.filter(sequence__lte=after)[:REACH] if after else ()
    moves = _moves(viewer, viewer.read([*news, *earlier][::-1]))
    return [move for move in moves if move.sequence > after][::-1][:FEED_LENGTH]


def _moves(viewer: Viewer, entries: Iterable[Shown]) -> Iterator[Shown]:
    return (_less_typed_answers(viewer, move) for move in _joined(entries))


def _less_typed_answers(viewer: Viewer, entry: Shown) -> Shown:
    """Its die shows a roll, so the answer is kept only to say that it was entered for a player."""
    record = entry.record
    if not isinstance(record, Answered):
        return entry

    def is_telling(answer: Answer) -> bool:
        if answer.by == "default" or not is_typed_roll(answer.choice):
            return True
        return answer.by == "gm" and any(s.is_player for s in viewer.seats if s.name == answer.seat)

    answers = list(filter(is_telling, record.answers))
    if len(answers) == len(record.answers):
        return entry
    # The actor gave one of the answers, which may not be one that is left.
    return replace(entry, record=structs.replace(record, answers=answers), actor="")


def _joined(entries: Iterable[Shown]) -> Iterator[Shown]:
    move: Shown | None = None
    last: Record | None = None
    between: list[Shown] = []
    for entry in entries:
        if move and last and continues(last, entry.record):
            yield from between
            move, last, between = _join(move, entry), entry.record, []
        elif move and not isinstance(entry.record, Step):
            between.append(entry)
        else:
            yield from [move, *between] if move else ()
            move, last, between = entry, entry.record, []
    yield from [move, *between] if move else ()


def _is_roll(step: Answered) -> bool:
    return all(is_typed_roll(answer.choice) for answer in step.answers)


def _join(move: Shown, entry: Shown) -> Shown:
    first, then = move.record, entry.record
    assert isinstance(first, Answered)
    assert isinstance(then, Answered)
    # A roll from the hand that chose the action needs no word of its own.
    hands = ("player", "bot", first.answers[0].by)
    answers = [a for a in then.answers if not (is_typed_roll(a.choice) and a.by in hands)]
    record = structs.replace(
        then, answers=[*first.answers, *answers], lines=[*first.lines, *then.lines]
    )
    earlier = (*move.joins, move.sequence) if isinstance(move, Joined) else (move.sequence,)
    return Joined(**vars(entry) | {"record": record, "actor": move.actor, "joins": earlier})
