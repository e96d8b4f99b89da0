"""Tables whose logs have something of everything, for the tests of exports."""

import json
import random
from types import SimpleNamespace

import pytest
from msgspec import to_builtins

from encounters.actions.acting import acting
from encounters.exports import export_json
from encounters.table import steps
from encounters.table.viewers import Viewer
from rulesets.engine import dice
from rulesets.engine.log import Interrupt
from rulesets.registry import SYSTEMS
from tests import tables
from tests.writing import say

TOUGH = {"Imp": {"role": "monster", "base_hp": 7319}}
ROAR = Interrupt(1, {"round": 1}, [{"command": "announce", "text": "The Imp roars."}])
UNFIRED = Interrupt(2, {"round": 99}, [{"command": "announce", "text": "A trapdoor opens."}])


@pytest.fixture(autouse=True)
def same_secrets(monkeypatch):
    """Fair dice that fall alike in every run, so that no chance tie upsets a scripted fight."""
    rng = random.Random(5)
    monkeypatch.setattr(
        dice, "secrets", SimpleNamespace(token_hex=lambda n: rng.randbytes(n).hex())
    )


def fight(key, moves=10, **terms):
    """The players of a table of this system, some moves in."""
    system = SYSTEMS[key]
    if system.is_duel:
        players = tables.duel(key, *map(to_builtins, list(system.starters.values())[:2]), **terms)
    else:
        players = tables.hunt(**terms)
    tables.play_out(*players, most_moves=moves)
    return players


def command(player, name, reason="", **data):
    with acting(player.viewer) as table:
        steps.command(table, {"command": name, **data}, reason=reason)


def undo(player, reason=""):
    with acting(player.viewer) as table:
        steps.undo(table, reason=reason)


def eventful_hunt():
    """Sealed and typed, with a changed seal, an interrupt, a GM's powers and two undos."""
    gm, ana, bo = tables.hunt(
        monsters=TOUGH, interrupts=[ROAR, UNFIRED], typed_rolls=True, options={"pace": "sealed"}
    )
    ana.choose(face=5)
    ana.choose(face=0)
    bo.choose(face=None)
    gm.choose(face=None)
    undo(gm)  # The interrupt fires again.
    ana.choose(face=700)
    bo.choose(face=300)
    gm.choose(face=None)
    ana.choose(action="dodge")
    ana.choose(action="pass")
    # Ana's seal waits while she seals and reveals a roll for the GM's attack.
    command(gm, "attack_now", seat="Imp", aoe=True)
    ana.choose(face=1000)
    bo.choose(face=1000)
    gm.choose(face=None)
    say(ana, "She *ducks*.")
    bo.choose(action="attack", target="Imp")
    gm.choose(action="pass")
    bo.choose(face=None)
    command(gm, "add_monster", seat="Wisp", sheet={"role": "monster", "base_hp": 2})
    undo(gm, "Too soon")
    command(gm, "set_hp", "Time to go", seat="Imp", hp=0)
    return gm, ana, bo


def hiding_hunt(**terms):
    """A running hunt whose monster's HP, 7319 and then 6421, is hidden."""
    options = {"monster_hp": "words", "pace": "sealed"}
    gm, ana, bo = tables.hunt(monsters=TOUGH, interrupts=[UNFIRED], options=options, **terms)
    command(gm, "set_hp", seat="Imp", hp=6421)
    ana.choose(action="attack", target="Imp")
    bo.choose(action="pass")
    gm.choose(action="pass")
    return gm, ana, bo


def exported(player):
    """What a spectator downloads, as data."""
    return json.loads(export_json(Viewer(player.encounter)))
