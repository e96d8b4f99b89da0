"""A fight that is about to start under a draft, for trying a formula in."""

from typing import Any

from ..format import Rulebook, Setting
from ..problems import Path
from ..running.play import Play
from ..running.state import Bout, Holder, Seat
from ..sheets import USUAL_STARTERS, default_of
from .survey import Survey

_NO_TABLE: Any = None


def opening(survey: Survey, path: Path) -> Play:
    """Two seats. `me` is the first starter who has the move that the path is in, or else a foe."""
    book = survey.book
    starters = [(name, sheet, False) for name, sheet in (book.starters or USUAL_STARTERS).items()]
    foes = [(name, sheet, True) for name, sheet in book.foes.items()]
    has_move = survey.formulas.get((*path[:2], "for")) if path[0] == "moves" else None
    for mine in starters + foes:
        rivals = starters if mine[2] else foes or [s for s in starters if s is not mine] or starters
        play = _play(survey, [_seat(book, *seat, n) for n, seat in enumerate((mine, rivals[0]))])
        if not has_move or has_move.value.reads or has_move.value.run(play):
            break
    return play


def _seat(book: Rulebook, name: str, sheet: dict[str, Setting], is_foe: bool, team: int) -> Seat:
    fields = book.fields | (book.foe_sheet if is_foe else {})
    values = (sheet.get(key, default_of(field)) for key, field in fields.items())
    return Seat(name, [_or_0(value) for value in values], team, is_foe=is_foe)


def _or_0(value: Setting | None) -> Setting:
    return 0 if value is None or value == "none" else value


def _play(survey: Survey, seats: list[Seat]) -> Play:
    options = [_or_0(default_of(option)) for option in survey.book.options.values()]
    state = Bout(options, seats, [0, 1], Holder())
    play = Play(state, _NO_TABLE, survey.slots)
    faulty = {problem.path[:2] for problem in survey.problems}
    for number, holder in (None, state.shared), *enumerate(seats):
        play.me = number
        for gauge in (survey.shared_tracks if number is None else survey.tracks).values():
            if ("tracks", gauge.name) in faulty:  # It only keeps the others in their places.
                holder.tracks.append("")
                holder.least.append(0)
                holder.most.append(None)
            else:
                gauge.open(play, holder)
    play.me = 0
    return play
