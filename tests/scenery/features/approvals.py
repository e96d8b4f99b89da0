"""The group vets Cinematic sheets. The player's was approved, and has changed since."""

from approvals import actions
from approvals.caps import Caps
from encounters.actions import characters
from rulesets.registry import find
from tests.factories import CharacterFactory


def build(world):
    gm, player = world.users["gm"], world.users["player"]
    caps = Caps({"will": 30}, {"weapon_rank": ["S"]}, {"will": 1, "reflex": 2}, 60)
    standard = actions.set_standard(gm, world.group, find("cinematic"), caps, needs_approval=True)
    world.vetted = CharacterFactory(owner=player, name="Vesper", ruleset="cinematic")
    CharacterFactory(owner=player, name="Titan", ruleset="cinematic", sheet={"will": 99})
    actions.approve(gm, actions.submit(player, standard, world.vetted))
    world.vetted.sheet = {"will": 20}
    characters.save(world.vetted)


def arguments(world):
    where = {"code": world.group.code, "ruleset": "cinematic", "pk": world.vetted.pk}
    return {"sheets": where, "sheet": where}


def pages(world):
    url = world.url
    return {
        "player": {
            "own sheets": url("sheets"),
            "submitted sheet": url("sheet"),
            "vetted character": world.vetted.get_absolute_url(),
        },
        "other_player": {"error no such sheet": url("sheet")},
        "gm": {
            "submitted sheets": url("sheets"),
            "sheet to judge": url("sheet"),
            "rules for sheets": url("sheets-rules"),
        },
    }
