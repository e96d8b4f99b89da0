"""Systems as someone chooses among them: the built-in few, and the rest by what they are."""

from collections.abc import Iterable
from typing import NamedTuple

from . import registry
from .engine.runner import AnySystem
from .rulebooks import RulebookSystem
from .rulebooks.system import TAGS

OWN = "From your library"


class Catalogue(NamedTuple):
    first: list[AnySystem]
    rest: list[RulebookSystem]

    @property
    def with_options(self) -> "Catalogue":
        """Without the rulebooks that have nothing for house rules to change."""
        return Catalogue(self.first, [system for system in self.rest if system.book.options])

    @property
    def own(self) -> list[RulebookSystem]:
        """Those that don't come with the site."""
        keys = registry.offered_keys()
        return [system for system in self.rest if system.key not in keys]

    @property
    def kinds(self) -> list[tuple[str, list[RulebookSystem]]]:
        """Each of the rest once, under its most telling tag, and the quickest first."""
        own = self.own
        shipped = (system for system in self.rest if system not in own)
        by_length = sorted(shipped, key=lambda system: system.minutes)
        kinds = {name: [s for s in by_length if s.tags[-1] == tag] for tag, name in TAGS.items()}
        return [(name, systems) for name, systems in ({OWN: own} | kinds).items() if systems]


def catalogue(systems: Iterable[AnySystem]) -> Catalogue:
    found = Catalogue([], [])
    for system in systems:
        if isinstance(system, RulebookSystem):
            found.rest.append(system)
        else:
            found.first.append(system)
    return found
