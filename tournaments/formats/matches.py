"""What every format is given, and what it answers. An entrant is their seed, from 1."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

NOBODY = 0  # the other side of a bye, or the winner of a match that nobody won

Sides = tuple[int | None, int | None]  # None until an earlier match has said who


@dataclass(frozen=True)
class Result:
    """With no winner and no draw, both sides have forfeited."""

    winner: int = NOBODY
    is_draw: bool = False
    games: tuple[int, int] = (0, 0)  # won by each side

    def is_like(self, other: "Result | None") -> bool:
        return other is not None and (self.winner, self.is_draw) == (other.winner, other.is_draw)


@dataclass(frozen=True)
class Match:
    number: int  # in the order of play. A bracket's first byes have none, so 0
    round: str
    sides: Sides
    result: Result | None = None
    is_due: bool = True  # whether all that it waits for has been played
    stage: str = ""
    origins: tuple[str, str] = ("", "")  # such as "Winner of 3"

    @property
    def is_bye(self) -> bool:
        return NOBODY in self.sides

    def rival_of(self, seed: int) -> int:
        return self.sides[self.sides[0] == seed] or NOBODY


@dataclass(frozen=True)
class Field:
    size: int
    opened: Mapping[int, Match] = field(default_factory=dict)  # by number, decided or not
    gone: Set[int] = frozenset()  # those who play no more
    rounds: int | None = None  # of a Swiss, if the organiser has said

    @property
    def seeds(self) -> range:
        return range(1, self.size + 1)

    def result_of(self, number: int, sides: Sides) -> Result | None:
        """A result stands only while its match is between the same two."""
        match = self.opened.get(number)
        return match.result if match and match.sides == sides else None


@dataclass(frozen=True)
class Standing:
    seed: int
    place: int | None  # None for one who is still in a bracket
    wins: int
    draws: int
    losses: int
    figures: tuple[float, ...] = ()  # under the format's `columns`


class Format(ABC):
    name: str
    blurb: str
    tie_breaks: str
    is_bracket = False  # where somebody must go through, so no match is drawn
    pairs_by_score = False
    columns: Mapping[str, str] = {}  # the figures' names, by their headings

    @abstractmethod
    def matches(self, field: Field) -> list[Match]:
        """All that can be told so far. When each has a result, the tournament is over."""

    @abstractmethod
    def standings(self, field: Field, matches: list[Match]) -> list[Standing]:
        """Everyone, the best first."""

    def champion(self, field: Field, matches: list[Match]) -> int:
        """Once it is over."""
        best = self.standings(field, matches)[0].seed
        return NOBODY if best in field.gone else best
