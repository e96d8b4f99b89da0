"""A module here adds one feature's routes, under the names that `rules` and `staleness` use."""

from importlib import import_module
from pkgutil import iter_modules

from tests.access import rules, staleness

_MODULES = [
    rules,
    staleness,
    *(import_module(f"{__name__}.{m.name}") for m in iter_modules(__path__)),
]


def _all(name):
    return [getattr(module, name) for module in _MODULES if hasattr(module, name)]


RULES = [rule for some in _all("RULES") for rule in some]
STAMPED = {route: case for some in _all("STAMPED") for route, case in some.items()}
NUMBERED, MAKE_SOMETHING, SAY_IT_ALL, ONLY_READ = (
    set().union(*_all(name)) for name in ("NUMBERED", "MAKE_SOMETHING", "SAY_IT_ALL", "ONLY_READ")
)
