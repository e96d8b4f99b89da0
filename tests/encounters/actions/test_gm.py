import random
from contextlib import suppress
from itertools import islice

import pytest

from encounters.actions import gm as actions
from encounters.actions import handovers, play
from encounters.exports import archive
from encounters.refusals import Refused
from rulesets.engine.log import Interrupt
from tests import tables
from tests.encounters.views.console.clicks import IMP, PARTY, arrive

pytestmark = pytest.mark.django_db


def meddle(gm, players, rng):
    """One move or one use of the console, at random. Many are refused."""
    viewer = gm.viewer
    prompt, seen, seat = viewer.encounter.prompt, viewer.encounter.length, rng.choice(viewer.seats)
    asked = rng.choice([each for each in viewer.seats if each.is_awaited] or [seat])
    question = viewer.asked.get(asked.name)
    choice = rng.choice(list(islice(question.choices(), 30))) if question else {}
    holder = next((p for p in players if p.user == asked.user), gm)

    def power(command, **data):
        actions.use_power(viewer, seen, {"command": command, "seat": seat.name, **data}, "Why not")

    def admit():
        players.append(arrive(gm))
        actions.admit(viewer, players[-1].seat.pk, scale_monsters=True)

    def choose():
        play.choose(holder.viewer, asked.pk, prompt, choice)

    def undo():
        actions.undo(viewer, prompt)

    rng.choice(
        [
            *(choose, choose, choose, choose, undo, undo, admit),
            lambda: actions.act_for(viewer, asked.pk, prompt, choice),
            lambda: actions.skip(viewer, asked.pk, prompt),
            lambda: actions.answer_for_the_rest(viewer, prompt),
            lambda: actions.add_monster(viewer, seen, "Imp", IMP, "Why not"),
            lambda: power("bench", benched=rng.random() < 0.5),
            lambda: power("set_hp", hp=rng.choice([0, 3])),
            lambda: power("attack_now", aoe=True),
            lambda: handovers.give_to_bot(viewer, seat.pk),
            lambda: handovers.give_to_gm(viewer, seat.pk),
            lambda: handovers.give_back(viewer, seat.pk),
        ]
    )()


@pytest.mark.parametrize("typed_rolls", [False, True])
@pytest.mark.parametrize("pace", ["turns", "sealed"])
def test_however_the_gm_meddles_play_goes_on_and_the_log_verifies(pace, typed_rolls):
    summons = Interrupt(1, {"round": 2}, [{"command": "add_monster", "seat": "Rat", "sheet": IMP}])
    gm, *players = tables.hunt(
        PARTY, {"Imp": IMP}, [summons], options={"pace": pace}, typed_rolls=typed_rolls
    )
    rng = random.Random(1)
    for _ in range(30):
        with suppress(Refused):
            meddle(gm, players, rng)
        encounter = gm.encounter
        is_waiting = encounter.seats.filter(is_awaited=True).exists()
        assert is_waiting or encounter.autoplay_is_due or encounter.is_finished
    report = archive.check(gm.viewer)
    assert (report.is_replayed, report.entries) == (True, encounter.length)
