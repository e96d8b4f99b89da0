"""Finding a system. Everything goes through `find`, `system_of` and `offered`."""

from collections.abc import Callable

from msgspec import structs

from rulesets import rulebooks
from rulesets.engine.contract import Illegal
from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem
from rulesets.systems.cinematic import Cinematic
from rulesets.systems.clash import Clash
from rulesets.systems.hunt import Hunt
from rulesets.systems.parity import Parity
from rulesets.systems.stamina import Stamina

AT = "@"  # A source that keeps versions also finds KEY@DIGEST, by the start of a digest.

SYSTEMS: dict[str, AnySystem] = {}  # those written in Python, by key
_sources: list[Callable[[str], AnySystem | None]] = [SYSTEMS.get, rulebooks.shipped]


class UnknownSystem(Illegal, KeyError):
    __str__ = Illegal.__str__  # A KeyError would put quotes round the message.


def register(system: AnySystem) -> None:
    SYSTEMS[system.key] = system


def add_source(source: Callable[[str], AnySystem | None]) -> None:
    """Have `find` also ask this function, which can make a system at run time."""
    _sources.append(source)


def find(key: str) -> AnySystem:
    for source in _sources:
        if system := source(key):
            return system
    raise UnknownSystem(f"There is no system called “{key:.80}”.")


def system_of(setup: Setup) -> AnySystem:
    """The system that plays this set-up. A log's check and the Lab's workers have nothing else."""
    if not setup.rulebook:
        return find(setup.ruleset)
    if setup.ruleset in SYSTEMS:
        raise Illegal(f"A rulebook can't be called “{setup.ruleset}”, as a built-in system is.")
    return rulebooks.system_for(setup.rulebook, setup.ruleset)


def setup_under(system: AnySystem, setup: Setup) -> Setup:
    """The set-up with all that `system_of` needs to give this system back, in any process."""
    if not isinstance(system, rulebooks.RulebookSystem):
        return setup
    return structs.replace(setup, ruleset=system.key, rulebook=system.rulebook)


def pinned(key: str, rulebook: str) -> str:
    """A key that will always find this version of a rulebook, if its source keeps versions."""
    if rulebook and key not in offered_keys():
        exact = f"{key}{AT}{rulebooks.system_for(rulebook, key).digest[:16]}"
        if any(source(exact) for source in _sources):
            return exact
    return key


def offered() -> list[AnySystem]:
    """The systems that the site lists, in order. The first call compiles the shipped rulebooks."""
    return [find(key) for key in offered_keys()]


def offered_keys() -> list[str]:
    """For whatever runs as a process starts."""
    return list(dict.fromkeys([*SYSTEMS, *rulebooks.SHIPPED]))


register(Stamina())
register(Parity())
register(Cinematic())
register(Clash())
register(Hunt())
