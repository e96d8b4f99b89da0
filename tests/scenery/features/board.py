"""Ana's standing challenge is on the board, and Bo has asked her for a seat."""

from encounters.actions import challenges
from encounters.models import Encounter


def build(world):
    ana, bo = (seat.character for seat in world.table("finished group").seats.all())
    terms = Encounter(ruleset=ana.ruleset, is_listed=True, approves_takers=True, is_standing=True)
    table = challenges.issue(world.person("player"), terms, ana, accepts_death=True)
    world.tables["standing challenge"] = table.pk
    asking = world.viewer("other_player", "standing challenge")
    world.taker = challenges.accept(asking, bo, accepts_death=True)


def arguments(world):
    return {"taker": {"pk": world.taker.pk}}


def pages(world):
    return {
        "stranger": {"board": world.url("board")},
        "player": {"takers": world.url("table", "standing challenge")},
        "other_player": {"board": world.url("board"), "asked": world.url("taker")},
    }
