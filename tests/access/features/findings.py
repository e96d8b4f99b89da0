from tests.access.rules import ANYONE, IN_THE_GROUP, OTHER_PLAYER, PLAYER, WATCHERS, get, post

FINISHED = [table for table in WATCHERS if table.startswith("finished")]

RULES = [
    get("lab-position", ANYONE),
    get("builder-playtest-position", PLAYER),
    *(get("review", WATCHERS[table], table) for table in ["duel", *FINISHED]),
    # The other player has a review going.
    post("review", IN_THE_GROUP - OTHER_PLAYER, "finished group", shown_out=OTHER_PLAYER),
    post("review-cancel", OTHER_PLAYER, "finished private"),
]
MAKE_SOMETHING = {"review"}
SAY_IT_ALL = {"review-cancel"}
