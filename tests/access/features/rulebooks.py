"""The rulebook is the group's, and private."""

from encounters.actions import library
from encounters.actions import rulebooks as keeping
from encounters.models import StoredRulebook
from tests.access.rules import ANYONE, GM, IN_THE_GROUP, SIGNED_IN, form, get, post
from tests.access.staleness import Stamped, edit
from tests.library import FIGHT_NIGHT, edited

_CHANGED = {"pasted": edited("Fight Night", "Flint")}

RULES = [
    get("library", ANYONE),
    *form("rulebook-upload", SIGNED_IN, data={"pasted": FIGHT_NIGHT}),
    post("rulebook-copy", IN_THE_GROUP),
    post("rulebook-copy", SIGNED_IN, at={"key": "fencing"}),
    *(get(page, IN_THE_GROUP) for page in ("rulebook", "rulebook-rules", "rulebook-version")),
    *form("rulebook-restore", GM),
    *form("rulebook-upload-version", GM, data=_CHANGED),
    post("rulebook-share", GM, data={"sharing": "listed"}),
    post("rulebook-hand-over", GM),
    *form("rulebook-delete", GM),
]


def _publish(world):
    keeping.publish(world.users["gm"], _fresh(world), edited("d20", "d12"))


def _share(world):
    library.share(world.users["gm"], world.rulebook, "link")


def _fresh(world):
    return StoredRulebook.objects.get(pk=world.rulebook.pk)


STAMPED = {
    "rulebook-restore": Stamped("gm", "duel", _publish, "version is now “3”", page=""),
    "rulebook-upload-version": Stamped("gm", "duel", _publish, "is now “3”", "", _CHANGED),
    "rulebook-delete": edit("gm", "rulebook", "Sharing is now “Listed”", sharing="listed"),
    "rulebook-share": Stamped("gm", "duel", _share, "now “By link”", page="rulebook"),
    "rulebook-hand-over": Stamped("gm", "duel", _share, "now “By link”", page="rulebook"),
}
MAKE_SOMETHING = {"rulebook-upload", "rulebook-copy"}
