"""A large tournament's rounds, cut into parts that are each short enough to read on a phone."""

from dataclasses import dataclass

from django.core.paginator import Paginator

from .display import Board
from .formats import Match

WHOLE_TREE = 16  # first-round matches. A larger bracket's early rounds have a page each
LAST_ROUNDS = 8  # matches, in the round where such a bracket's tree begins
MATCHES_A_PAGE = 66  # of a round robin or a Swiss, in whole rounds: all that 12 entrants play


@dataclass(frozen=True)
class Part:
    label: str
    rounds: list[list[Match]]
    is_tree: bool = False

    @property
    def in_play(self) -> list[Match]:
        return [m for matches in self.rounds for m in matches if m.is_due and not m.result]


@dataclass(frozen=True)
class Tab:
    label: str
    number: int | None = None  # None for a gap in a long row
    is_current: bool = False


def open_at(board: Board, asked: str | None) -> tuple[Part, list[Tab]]:
    """The part asked for, or else the one with the viewer's match, or the first still in play."""
    parts = _of_bracket(board.rounds) if board.tournament.plan.is_bracket else _even(board.rounds)
    playing = [(n, match) for n, part in enumerate(parts, 1) for match in part.in_play]
    own = [(n, match) for n, match in playing if board.own and board.own.seed in match.sides]
    usual = next((n for n, _ in own or playing), len(parts))
    paginator = Paginator(parts, 1)
    page = paginator.get_page(asked or usual)
    tabs = [
        Tab(parts[n - 1].label, n, n == page.number) if isinstance(n, int) else Tab(str(n))
        for n in paginator.get_elided_page_range(page.number, on_each_side=3, on_ends=2)
    ]
    return page[0], tabs


def _of_bracket(rounds: list[list[Match]]) -> list[Part]:
    if len(rounds[0]) <= WHOLE_TREE:
        return [Part("The bracket", rounds, is_tree=True)]
    cut = [(each[0].stage, len(each)) for each in rounds].index((rounds[0][0].stage, LAST_ROUNDS))
    early = [Part(each[0].round, [each]) for each in rounds[:cut]]
    return [*early, Part("The last rounds", rounds[cut:], is_tree=True)]


def _even(rounds: list[list[Match]]) -> list[Part]:
    each = max(1, MATCHES_A_PAGE // len(rounds[0]))
    parts = []
    for first in range(0, len(rounds), each):
        last = min(first + each, len(rounds))
        label = f"Rounds {first + 1}–{last}" if last > first + 1 else f"Round {last}"
        parts.append(Part(label if len(rounds) > each else "The rounds", rounds[first:last]))
    return parts
