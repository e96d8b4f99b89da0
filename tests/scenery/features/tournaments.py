"""A match that the GM has made, and tournaments: one taking entries, one checking in, one begun."""

from encounters.actions import characters, matches
from encounters.models import Character, Encounter
from tests.factories import UserFactory
from tournaments.actions import entries, organising
from tournaments.models import Tournament


def build(world):
    gm, *players = (world.users[who] for who in ("gm", "player", "other_player"))
    terms = Encounter(ruleset="stamina", group=world.group, visibility="group")
    world.tables["match"] = matches.make(gm, terms, *players).pk
    world.stand_in = Character(owner=players[0], name="Stand-in", ruleset="stamina")
    characters.save(world.stand_in)

    others = [Character(owner=UserFactory(), name=n, ruleset="stamina") for n in ("Fay", "Gus")]
    bo = players[1].characters.get(ruleset="stamina")
    world.cups = {}
    _hold(world, "open", "The Spring Cup", [world.character, *others])
    _hold(world, "check-in", "The Friday Swiss", [world.character], format="swiss")
    _hold(world, "begun", "The Grindstone", [world.character, bo, *others], format="double")
    _hold(world, "league", "The League", [bo, *others], format="round_robin", is_public=True)
    organising.open_check_in(gm, world.cups["check-in"])
    for name in "begun", "league":
        seeds = {pk: pk for pk in world.cups[name].entrants.values_list("pk", flat=True)}
        organising.start(gm, world.cups[name], "hand", seeds)
    entries.withdraw(gm, world.cups["begun"], entrant(world, "begun", "Fay"), "Called away")
    world.tables["tournament"] = world.cups["begun"].games.first().table_id


def _hold(world, code, name, fighters, is_public=False, **terms):
    terms |= {"code": code, "name": name, "ruleset": "stamina", "is_public": is_public}
    new = Tournament(group=world.group, **terms)
    tournament = world.cups[code] = organising.announce(world.users["gm"], new)
    for fighter in fighters:
        entries.enter(fighter.owner, tournament, fighter, key=tournament.invite_key)


def entrant(world, cup, name):
    return world.cups[cup].entrants.get(name=name).pk


def arguments(world):
    of_group = {"code": world.group.code}
    one = {"code": "begun", "key": world.cups["open"].invite_key}
    return {"match": of_group, "tournaments": of_group, "tournament": one}


def pages(world):
    def url(route, cup="open"):
        return world.url(route, code=cup)

    return {
        "stranger": {
            "sign-up link": url("tournament-join"),
            "error sign-up link": world.url("tournament-join", code="open", key="replaced"),
            "round robin": url("tournament", "league"),
        },
        "other_gm": {"sign-up link": url("tournament-join")},
        "player": {
            "check in": url("tournament", "check-in"),
            "bracket": url("tournament", "begun"),
            "tournament export": url("tournament-export", "begun"),
        },
        "gm": {
            "systems for a match": world.url("match-systems"),
            "new match": world.url("match-new"),
            "tournaments": world.url("tournaments"),
            "new tournament": world.url("tournaments-new"),
            "open tournament": url("tournament"),
            "desk to start": url("tournament-desk"),
            "desk in play": url("tournament-desk", "begun"),
            "settle a match": url("tournament-match", "begun"),
        },
    }
