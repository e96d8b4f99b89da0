"""A module here adds one feature to the scenery. It has three functions of the world:

- `build` makes its things, after the tables of `building.py`;
- `arguments` gives its routes' arguments, by the first word of a route's name;
- `pages` gives its addresses, by who looks and then by name.
"""

from importlib import import_module
from pkgutil import iter_modules

FEATURES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
