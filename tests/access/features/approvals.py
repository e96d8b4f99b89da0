from tests.access.rules import GM, IN_THE_GROUP, PLAYER, form, get, post
from tests.access.staleness import Stamped, edit


def _starter(world):
    return {"character": f"starter:{world.vetted.system.trial_starter}"}


RULES = [
    get("sheets", IN_THE_GROUP),
    *form("sheets-rules", GM, data={"most-will": 25}),
    post("sheets-submit", IN_THE_GROUP, data=_starter),
    get("sheet", GM | PLAYER),
    post("sheet", GM, data={"verdict": "approve"}),
    post("sheet-withdraw", PLAYER),
]


def _approval_turned_off(world):
    world.group.standards.update(needs_approval=False)


STAMPED = {
    "sheets-rules": Stamped("gm", "duel", _approval_turned_off, "Approval is now off", page=""),
    "sheet": edit(
        "gm", "vetted", "Will is now “29”", data={"verdict": "approve"}, sheet={"will": 29}
    ),
}
SAY_IT_ALL = {"sheets-submit", "sheet-withdraw"}
