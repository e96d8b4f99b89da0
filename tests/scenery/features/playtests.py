"""A playtest that has found a fault. The drafted rulebook has none, so one can be asked for."""

from encounters.models.lab import Run
from tests import library
from tests.builder.playtesting import FLAWED, finish_playtest


def build(world):
    Run.objects.filter(owner__startswith="playtests:").delete()
    rulebook = library.kept(world.users["player"], FLAWED)
    finish_playtest(rulebook)
    world.flawed = rulebook.key


def arguments(world):
    return {}


def pages(world):
    return {
        "player": {
            "no playtest": world.url("builder-playtest"),
            "playtest": world.url("builder-playtest", key=world.flawed),
            "playtest fight": world.url("builder-playtest-fight", key=world.flawed),
        }
    }
