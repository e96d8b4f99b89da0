"""A match that the GM has made, which waits for both players."""

from encounters.actions import matches
from encounters.models import Encounter


def build(world):
    terms = Encounter(ruleset="stamina", group=world.group, visibility="group")
    gm, *players = (world.users[who] for who in ("gm", "player", "other_player"))
    world.tables["match"] = matches.make(gm, terms, *players).pk


def arguments(world, route):
    return {} if route == "match-fighter" else {"code": world.group.code}
