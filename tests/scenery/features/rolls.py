"""At the hunt, the GM has rolled in secret, and has called for a roll that Ana has yet to make."""

from encounters.actions import rolls
from tests import scenery


def build(world):
    gm = world.viewer("gm", "hunt")
    rolls.roll(gm, [rolls.read(f"d20 {scenery.NOTES}", is_secret=True)], None)
    rolls.call(gm, rolls.read("d20 to spot the trap"), [world.seat("hunt", "Ana")])
    world.call = world.table("hunt").length


def arguments(world):
    return {"roll": {"number": world.call}}


def pages(world):
    return {}
