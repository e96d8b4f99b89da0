"""A site with something at every kind of address, for the tests that visit them all.

world = scenery.build()
for name, who, url in scenery.pages(world):
    world.client(who).get(url)  # or give a browser world.cookies(who)
"""

from tests.scenery.building import HIDDEN_HP, INTERRUPT, NOTES, build
from tests.scenery.routing import routes
from tests.scenery.tour import pages
from tests.scenery.world import GUEST_KEY, PEOPLE, World

__all__ = [
    "GUEST_KEY",
    "HIDDEN_HP",
    "INTERRUPT",
    "NOTES",
    "PEOPLE",
    "World",
    "build",
    "pages",
    "routes",
]
