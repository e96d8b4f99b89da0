"""Unless a rule names another, the tournament is for members only, and has begun."""

from tests.access.rules import ANYONE, GM, IN_THE_GROUP, PLAYER, SIGNED_IN, form, get, post
from tests.access.staleness import Stamped
from tests.scenery.features.tournaments import entrant
from tournaments.actions import entries, organising

TERMS = {"name": "The Autumn Cup", "format": "swiss", "best_of": 3}
FORFEIT = {"ruling": "forfeit", "reason": "Neither came"}
OPEN = {"code": "open"}
STARTER = {"character": "starter:Tam Halfpenny"}


def _about(cup, name):
    return lambda world: {"entrant": entrant(world, cup, name), "reason": "So be it"}


def _players(world):
    one, other = world.users["player"], world.users["spectator"]
    return {"one": one.pk, "other": other.pk, "visibility": "group"}


RULES = [
    get("match-systems", GM),
    *form("match-new", GM, data=_players),
    post("instead", PLAYER, "match", lambda world: {"character": world.stand_in.pk}),
    get("tournaments", IN_THE_GROUP),
    get("tournaments-systems", GM),
    *form("tournaments-new", GM, data=TERMS),
    *(
        get(route, who, at={"code": cup})
        for route in ("tournament", "tournament-live", "tournament-export", "tournament-match")
        for cup, who in [("begun", IN_THE_GROUP), ("league", ANYONE)]
    ),
    post("tournament-match", GM, data=FORFEIT),
    get("tournament-enter", IN_THE_GROUP, at=OPEN),
    post("tournament-enter", IN_THE_GROUP, data=STARTER, at=OPEN),
    get("tournament-join", ANYONE, at=OPEN),
    post("tournament-join", SIGNED_IN, data=STARTER, at=OPEN),
    post(
        "tournament-check-in", PLAYER | GM, data=_about("check-in", "Ana"), at={"code": "check-in"}
    ),
    post("tournament-withdraw", PLAYER | GM, data=_about("begun", "Ana")),
    post("tournament-reinstate", GM, data=_about("begun", "Fay")),
    *form("tournament-edit", GM, data=TERMS),
    get("tournament-desk", GM),
    post("tournament-desk", GM, data={"seeding": "lot"}, at=OPEN),
    post("tournament-open-check-in", GM, at=OPEN),
    post("tournament-call-off", GM, data={"reason": "Too few came"}),
]


def _renamed(world):
    organising.revise(world.users["gm"], world.cups["begun"], name="The Summer Cup")


def _walkover(world):
    entries.withdraw(world.users["player"], world.cups["begun"], entrant(world, "begun", "Ana"))


STAMPED = {
    "tournament-match": Stamped("gm", "duel", _walkover, "Its result has changed", "", FORFEIT),
    "tournament-edit": Stamped("gm", "duel", _renamed, "Name is now “The Summer Cup”", page=""),
}
MAKE_SOMETHING = {"match-new", "tournaments-new"}
SAY_IT_ALL = {
    *("instead", "tournament-enter", "tournament-join", "tournament-check-in"),
    *("tournament-withdraw", "tournament-reinstate", "tournament-desk"),
    *("tournament-open-check-in", "tournament-call-off"),
}
