"""A playtest in an author's words."""

from itertools import accumulate

from msgspec import Struct

from rulesets.engine.text import listed
from rulesets.rulebooks import RulebookSystem
from rulesets.rulebooks.format import label_of
from rulesets.rulebooks.numbers import counted
from rulesets.rulebooks.problems import Path, place
from rulesets.rulebooks.steps.turns import Turns

from .playtest import MOST_ROUNDS, Playtest, lineups
from .tally import Rate

FEWEST_TO_JUDGE = 30  # fights with a winner
MOST_UNSEEN = 12
_LIKELY, _SURE = 2, 3  # standard errors from a fair share


class Unseen(Struct, frozen=True):
    path: Path
    text: str


def summary(system: RulebookSystem, found: Playtest) -> list[str]:
    """How long a fight lasts, who wins it, and whether they all end."""
    said = [_length(found), _outcomes(system, found), _going_first(system, found), _ends(found)]
    return [sentence for sentence in said if sentence]


def stalls(found: Playtest) -> str:
    return (
        f"{'Some' if found.finished else 'These'} fights may never end: {found.endless} of "
        f"{found.fights} went on and on, and were stopped by round {MOST_ROUNDS}. "
        "A last round would settle them."
    )


def method(system: RulebookSystem, found: Playtest, wanted: int) -> str:
    fighters = listed([*{name: None for each in lineups(system) for name in each.sheets}])
    said = f"{fighters} played {counted(found.fights, 'fight')}, making any choices at random."
    is_short = found.fights < wanted and not found.faults
    return said + (f" These rules take too much work to play all {wanted}." if is_short else "")


def never_came_up(system: RulebookSystem, found: Playtest) -> list[Unseen]:
    """Not what lies inside something that never came up, nor the steps of a fight cut short."""
    paths = found.unseen or [] if found.finished or found.endless else []
    outer = [p for p in paths if not any(p[: len(each)] == each != p for each in paths)]
    return [Unseen(path, _unseen(system, path)) for path in outer[:MOST_UNSEEN]]


def _unseen(system: RulebookSystem, path: Path) -> str:
    match path:
        case ("moves", str(name)):
            return f"Nobody played {label_of(name, system.book.moves[name])}."
        case ("conditions", str(name)):
            return f"{label_of(name, system.book.conditions[name])} never took effect."
        case (*step, "then"):
            return f"{place(tuple(step))}: the test never held."
        case (*step, "else"):
            return f"{place(tuple(step))}: the test always held."
    return f"{place(path[:-1] if path[-1] == 'do' else path)} never came up."


def _length(found: Playtest) -> str:
    if not found.finished:
        return ""
    rounds = sorted(found.lengths)
    if len(rounds) == 1:
        return f"A fight lasts {counted(rounds[0], 'round')}."
    over = list(zip(rounds, accumulate(found.lengths[n] for n in rounds), strict=True))
    low, high = (next(n for n, sum_ in over if sum_ >= found.finished * p) for p in (0.05, 0.95))
    usual = f"{low} to {high}" if low < high else low
    return (
        f"A fight lasts {found.rounds / found.finished:.1f} rounds on average. "
        f"Nine in ten take {usual}, and the longest took {rounds[-1]}."
    )


def _outcomes(system: RulebookSystem, found: Playtest) -> str:
    said = []
    if system.book.is_party and found.finished:
        said.append(f"The party won {_share(found.party_wins, found.finished)} of them.")
    if found.draws:
        said.append(f"A draw ended {_share(found.draws, found.finished)} of them.")
    return " ".join(said)


def _going_first(system: RulebookSystem, found: Playtest) -> str:
    won = found.finished - found.draws
    has_turns = any(isinstance(step, Turns) for step in system.book.round)
    if won < FEWEST_TO_JUDGE:
        return "Too few fights had a winner to tell whether going first matters." if won else ""
    if system.book.is_party and has_turns:
        return _party_first(found, won)
    fair = 1 / len(system.usual_seats())
    rate = Rate(found.led_and_won, found.led) if found.led else Rate(found.first_seat_wins, won)
    errors = abs(rate.share - fair) / (fair * (1 - fair) / rate.out_of) ** 0.5
    if system.book.is_party or (errors < _SURE and not has_turns):
        return "Nobody takes turns, so there is no going first."
    who = "whoever went first" if has_turns else "the first seat"
    figure = f"{who} won {rate.share:.0%} of the fights with a winner, where {fair:.0%} is fair."
    if errors < _LIKELY:
        return f"Going first makes no clear difference: {figure}"
    verb = "help" if rate.share > fair else "hurt"
    return f"Going first {f'may {verb}' if errors < _SURE else f'{verb}s'}: {figure}"


def _party_first(found: Playtest, won: int) -> str:
    first = Rate(found.led_and_won, found.led)
    second = Rate(found.party_wins - first.count, won - first.out_of)
    if not (first.out_of and second.out_of):
        return f"{'The party' if first.out_of else 'A foe'} always went first."
    (low, high), (other_low, other_high) = first.interval(), second.interval()
    is_clear = low > other_high or other_low > high
    return (
        f"Going first {'matters' if is_clear else 'makes no clear difference'}: the party won "
        f"{first.share:.0%} when one of them did, and {second.share:.0%} when a foe did."
    )


def _ends(found: Playtest) -> str:
    if faulty := found.fights - found.finished - found.endless:
        return f"A fault stopped {faulty} of {counted(found.fights, 'fight')}."
    return "Every fight came to an end." if found.fights and not found.endless else ""


def _share(count: int, out_of: int) -> str:
    return f"{count / out_of:.0%}" if count * 100 >= out_of or not count else "under 1%"
