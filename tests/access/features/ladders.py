from ladders.actions import titles
from tests.access.rules import GM, IN_THE_GROUP, NOBODY, OTHER_PLAYER, get, post
from tests.access.staleness import Stamped

RULES = [
    get("group-start", IN_THE_GROUP),
    get("group-settings", GM),
    get("records-sheets", GM),
    get("ladder", IN_THE_GROUP),
    get("ladder-character", IN_THE_GROUP, data={"season": 1}),
    post("bout-void", GM, data={"reason": "It was thrown"}),
    post("bout-count", NOBODY, data={"reason": "It wasn't"}),  # It isn't void.
    post("season-start", GM, at={"number": 3}),
    post("season-take-back", GM),
    get("title", IN_THE_GROUP),
    post("title-new", GM, data={"name": "The Tin Crown"}),
    post("title-challenge", OTHER_PLAYER, data=lambda world: {"character": world.contender.pk}),
    post("title-award", GM),
    post("title-abolish", GM),
]


def _vacated(world):
    titles.award(world.users["gm"], world.title, None)


def _to_contender(world):
    titles.award(world.users["gm"], world.title, world.contender)


STAMPED = {
    "title-challenge": Stamped("other_player", "duel", _vacated, "vacant now", "title"),
    "title-award": Stamped("gm", "duel", _to_contender, "Bo holds the title now", "title"),
    "title-abolish": Stamped("gm", "duel", _vacated, "vacant now", "title"),
}
MAKE_SOMETHING = {"title-new"}
SAY_IT_ALL = {"bout-void", "bout-count", "season-start", "season-take-back"}
