"""Typed rolls, interrupts and room at the table, once the fight has begun."""

import pytest

from encounters.actions import gm as console
from encounters.actions import lobby
from encounters.actions.hunts import hunt_one
from encounters.exports import archive
from encounters.models import MOST_SEATS, Monster
from encounters.refusals import Refused
from rulesets.engine.runner import TYPED_ROLL
from rulesets.registry import find
from tests import hunts
from tests.encounters.views.console.clicks import click, post
from tests.factories import UserFactory
from tests.tables import Player

pytestmark = pytest.mark.django_db
SYSTEMS = pytest.mark.parametrize("key", ["hunt", "clan_raid"])


def begun(key):
    """A GM who runs one fighter against one foe, neither of whom can soon fall."""
    system, user = find(key), UserFactory()
    foe = next(iter(Monster.ready_made(system).values()))
    gm = Player(hunt_one(user, foe), user)
    lobby.add_hunter(gm.viewer, "Ana", {"role": "melee"} if key == "hunt" else {}, is_bot=False)
    lobby.start(gm.viewer)
    power = {"command": "set_hp"} if key == "hunt" else {"command": "set_track", "track": "hp"}
    for name in "Ana", foe.name:
        rule(gm, **power, seat=name, **{"hp" if key == "hunt" else "value": 900})
    return gm, foe


def rule(gm, **command):
    console.use_power(gm.viewer, gm.encounter.length, command, "")


def step(gm):
    [(name, question), *_] = gm.viewer.asked.items()
    seat = gm.encounter.seats.get(name=name)
    console.act_for(gm.viewer, seat.pk, gm.encounter.prompt, question.usual_choice())


def play_to(gm, round):
    while gm.encounter.round < round:
        step(gm)


def topics(gm):
    return [question.topic for question in gm.viewer.asked.values()]


def announcements(gm):
    shown = gm.viewer.read(gm.viewer.entries.steps())
    lines = [line for entry in shown if not entry.is_undone for line in entry.record.lines]
    return [line.text for line in lines if getattr(line, "rule", "") == "interrupt"]


def prepare(gm, **fields):
    return gm.client.post(hunts.panel_url("hunt_interrupt", gm.pk), fields)


@SYSTEMS
def test_typed_rolls_switch_on_and_off_and_the_log_verifies(key):
    gm, _ = begun(key)
    click(gm, "typed-rolls", on="yes")
    assert post(gm, "typed-rolls", on="yes").text == "Typed rolls are on already."
    step(gm)
    assert topics(gm) == [TYPED_ROLL]
    click(gm, "typed-rolls")
    click(gm, "undo")
    assert gm.encounter.typed_rolls
    click(gm, "typed-rolls")
    click(gm, "answer-for-the-rest")
    step(gm)
    assert TYPED_ROLL not in topics(gm)
    assert archive.check(gm.viewer).is_replayed


@SYSTEMS
def test_a_late_interrupt_is_secret_outlives_undos_and_verifies(key):
    gm, _ = begun(key)
    play_to(gm, 3)
    while gm.encounter.round > 1:  # The rounds taken back must replay without it.
        click(gm, "undo")
    assert prepare(gm, announcement="Hail falls.", round=2).status_code == 302
    assert b"Hail" not in b"".join(archive.write(gm.viewer))
    click(gm, "undo")
    play_to(gm, 3)
    assert announcements(gm) == ["Hail falls."]
    while gm.encounter.round > 1:
        click(gm, "undo")
    assert announcements(gm) == []
    play_to(gm, 3)
    assert announcements(gm) == ["Hail falls."]
    assert archive.check(gm.viewer).is_replayed


@pytest.mark.parametrize(
    ("fields", "why"),
    [({"round": 1}, "Round 1 has begun"), ({"below": 50, "subject": "Ana"}, "No monster called")],
)
def test_an_interrupt_that_cannot_fire_is_refused_and_kept(fields, why):
    gm, _ = begun("hunt")
    page = prepare(gm, announcement="Hail falls.", **fields).text
    assert (why in page, "Hail falls." in page, gm.encounter.interrupts.count()) == (True, True, 0)


@SYSTEMS
def test_a_removed_foe_frees_its_seat(key):
    gm, foe = begun(key)

    def add():
        console.add_monster(gm.viewer, gm.encounter.length, "Imp", foe.sheet, "")

    for _ in range(MOST_SEATS - 2):
        add()
    with pytest.raises(Refused, match="full"):
        add()
    rule(gm, command="remove_monster" if key == "hunt" else "remove_foe", seat="Imp")
    add()
    assert len(gm.encounter.cards) == MOST_SEATS + 1
