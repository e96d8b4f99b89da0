"""The player is in the middle of one first lesson, and has yielded another."""

from encounters.actions import characters, play, trials
from rulesets.registry import SYSTEMS

TABLES = ("lesson", "finished lesson")


def build(world):
    for table in TABLES:
        own, rival, *_ = characters.starters(None, SYSTEMS["stamina"])
        own.name = "Ana"
        world.tables[table] = trials.spar(world.person("player"), own, rival, bot="easy").pk
    play.yield_fight(world.viewer("player", TABLES[1]), world.seat(TABLES[1], "Ana"))


def arguments(world):
    return {}


def pages(world):
    return {"player": {table: world.url("table", table) for table in TABLES}}
