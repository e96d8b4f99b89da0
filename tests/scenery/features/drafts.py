"""The player's rulebook, whose draft has a change to publish."""

from builder.actions import drafts
from rulesets import rulebooks
from tests import library


def build(world):
    user = world.users["player"]
    rulebook = library.kept(user, rulebooks.shipped("fencing").rulebook)
    data = drafts.draft_of(rulebook).data
    drafts.start(user, rulebook, data | {"blurb": "Read your rival."})
    world.drafted = rulebook.key


def arguments(world):
    return {"builder": {"key": world.drafted}}


def pages(world):
    editor = world.url("builder")
    places = {
        "parts": "",
        "step": "round-1-do-0-be-names",
        "kinds of step": "round-new",
        "move": "moves-3-ask-0",
        "grid": "tables-0",
        "text": "text",
        "sheet": "sheet-0",
    }
    found = {f"draft {name}": f"{editor}?at={at}" for name, at in places.items()}
    found["draft publish"] = world.url("builder-publish")
    found["rulebook with a draft"] = world.url("rulebook", key=world.drafted)
    return {"player": found}
