"""The group's private rulebook at version 2, which has left a character behind; a listed copy."""

from encounters.actions import characters, library, rulebooks
from encounters.models import Character, Sharing
from tests.library import edited, kept


def build(world):
    gm = world.users["gm"]
    world.rulebook = kept(gm, group=world.group)
    world.misfit = Character(
        owner=world.users["player"], name="Ash", ruleset=world.rulebook.key, sheet={"rank": 5}
    )
    characters.save(world.misfit)
    rulebooks.publish(gm, world.rulebook, edited("most: 5", "most: 3"), "Rank counted too much.")
    world.listed_rulebook = rulebooks.copy(gm, world.rulebook.current.system)
    library.share(gm, world.listed_rulebook, Sharing.LISTED)


def arguments(world):
    return {"rulebook": {"key": world.rulebook.key}}


def pages(world):
    url, key = world.url, world.rulebook.key
    return {
        "stranger": {
            "library": url("library"),
            "library with nothing found": f"{url('library')}?q=zzz",
            "listed rulebook": url("rulebook", key=world.listed_rulebook.key),
            "error private rulebook": url("rulebook"),
        },
        "player": {
            "earlier rulebook": url("rulebook-version"),
            "character to mend": url("character", pk=world.misfit.pk),
            "mend a character": url("character-edit", pk=world.misfit.pk),
            "challenge with a misfit": url("challenge-new", ruleset=key),
        },
        "gm": {
            "library": url("library"),
            "rulebook": url("rulebook"),
            "upload a rulebook": url("rulebook-upload"),
            "restore a rulebook": url("rulebook-restore"),
            "delete a rulebook": url("rulebook-delete"),
        },
    }
