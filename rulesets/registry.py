"""The systems on offer, by key."""

from rulesets.engine.runner import AnySystem
from rulesets.systems.parity import Parity

SYSTEMS: dict[str, AnySystem] = {}


def register(system: AnySystem) -> None:
    SYSTEMS[system.key] = system


register(Parity())
