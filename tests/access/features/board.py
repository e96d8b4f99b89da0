from encounters.actions import listing
from tests.access.rules import ANYONE, GM, OTHER_PLAYER, PLAYER, get, post
from tests.access.staleness import Stamped

TICKS = {"approves_takers": "on", "needs_account": "on"}

RULES = [
    get("board", ANYONE),
    post("takers-choose", PLAYER, "challenge", TICKS),
    post("takers-choose", GM, "lobby", TICKS),
    post("taker-approve", PLAYER, "standing challenge"),
    post("taker-turn-down", PLAYER, "standing challenge"),
    get("taker", OTHER_PLAYER),
    post("taker-withdraw", OTHER_PLAYER),
]


def _listed(world):
    listing.choose(world.viewer("gm", "lobby"), is_listed=True)


STAMPED = {"takers-choose": Stamped("gm", "lobby", _listed, "Who may take a seat has changed")}
SAY_IT_ALL = {"taker-approve", "taker-turn-down", "taker-withdraw"}
