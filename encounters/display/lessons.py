"""What a sparring table says to a newcomer: the rules in brief, the reasons, and the next level."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from encounters.actions.trials import is_alone_with_bots
from encounters.models import Encounter, Seat
from encounters.table.reasons import reasons_at
from encounters.table.viewers import Viewer
from rulesets.engine.contract import Options
from rulesets.engine.runner import AnySystem
from rulesets.lab.bots import LEVELS
from rulesets.rulebooks import RulebookSystem, primer

MOST_REASONS = 3
_NEXT_LEVELS = dict(pairwise(LEVELS))


@dataclass(frozen=True)
class Primer:
    line: str
    glossary: Mapping[str, str]

    def meanings(self, tags: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self._meaning, tags))

    def _meaning(self, tag: str) -> str:
        """A tag can go on after its term, as in “Burning (2 turns)”."""
        terms = (term for term in self.glossary if f"{tag} ".startswith(f"{term} "))
        return self.glossary.get(max(terms, key=len, default=""), "")


def primer_at(encounter: Encounter) -> Primer:
    return _primer(encounter.system, encounter.system.read_options(encounter.options))


@lru_cache(maxsize=64)
def _primer(system: AnySystem, options: Options) -> Primer:
    if isinstance(system, RulebookSystem):
        return Primer(primer.in_brief(system, options), primer.glossary(system, options))
    return Primer(system.in_brief(options), system.glossary(options))


class Lesson:
    def __init__(self, viewer: Viewer, own_seat: Seat | None) -> None:
        self.viewer, self.encounter, self.seat = viewer, viewer.encounter, own_seat

    @cached_property
    def primer(self) -> Primer:
        return primer_at(self.encounter)

    @cached_property
    def reasons(self) -> list[str]:
        return reasons_at(self.viewer, self.seat)[:MOST_REASONS] if self.seat else []

    @property
    def can_go_again(self) -> bool:
        is_sparring = bool(self.encounter.bot_level)
        return bool(is_sparring and self.seat and is_alone_with_bots(self.seat, self.viewer.seats))

    @property
    def is_repeated_here(self) -> bool:
        """A rematch brings a duel's bot back, but not those of a melee or a party."""
        return self.can_go_again and (
            self.encounter.is_melee or not self.encounter.system.is_refereed
        )

    @property
    def has_won(self) -> bool:
        result = self.encounter.result
        return bool(self.seat and result and self.seat.name in result.winners)

    @property
    def next_level(self) -> str:
        return _NEXT_LEVELS.get(self.encounter.bot_level, "") if self.can_go_again else ""
