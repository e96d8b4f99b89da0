"""The systems on offer, by key."""

from rulesets.engine.runner import AnySystem
from rulesets.systems.cinematic import Cinematic
from rulesets.systems.clash import Clash
from rulesets.systems.hunt import Hunt
from rulesets.systems.parity import Parity
from rulesets.systems.stamina import Stamina

SYSTEMS: dict[str, AnySystem] = {}


def register(system: AnySystem) -> None:
    SYSTEMS[system.key] = system


register(Stamina())
register(Parity())
register(Cinematic())
register(Clash())
register(Hunt())
