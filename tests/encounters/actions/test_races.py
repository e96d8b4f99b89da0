"""Real threads, each with its own connection to a database on disk."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection, connections

from encounters.actions import challenges, play
from encounters.actions.acting import acting
from encounters.messaging.news import tell_of
from encounters.refusals import Stale
from tests.factories import CharacterFactory, UserFactory
from tests.tables import Player, challenge, duel

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*calls):
    """Run each (function, arguments...) in the same instant, and count those told "too late"."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            call[0](*call[1:])
        except Stale:
            return 1
        finally:
            connections.close_all()
        return 0

    with ThreadPoolExecutor(len(calls)) as pool:
        return sum(pool.map(run, calls))


@pytest.mark.parametrize("clicks", [1, 2])
def test_simultaneous_choices_resolve_each_prompt_once(clicks):
    ana, bo = duel()
    for _ in range(10):
        prompt = ana.encounter.prompt
        calls = [(play.choose, p.viewer, p.seat.pk, prompt, {"action": 1}) for p in (ana, bo)]
        too_late = at_once(*calls * clicks)
        assert too_late <= 2 * (clicks - 1)
        assert (ana.encounter.prompt, ana.encounter.seals.count()) == (prompt + 1, 0)

    entries = list(ana.encounter.entries.all())
    assert [entry.sequence for entry in entries] == list(range(1, len(entries) + 1))
    assert [entry.kind for entry in entries[2:]] == ["sealed", "sealed", "answered"] * 10


def test_only_one_of_two_takes_a_challenge():
    ana = challenge()
    rivals = CharacterFactory.create_batch(2)
    calls = [(challenges.accept, Player(ana.encounter, c.owner).viewer, c) for c in rivals]
    assert at_once(*calls) == 1
    assert (ana.encounter.seats.count(), ana.encounter.is_running) == (2, True)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
def test_an_action_gives_way_if_somebody_whom_it_tells_has_just_deleted_their_account():
    ana, leaver = challenge(), UserFactory()
    pk, revision = leaver.pk, ana.encounter.revision
    leaver.delete()
    with pytest.raises(Stale, match="Try again"), acting(ana.viewer):
        tell_of([pk], "Your table is open.", about="The Cup", path="/")
    assert ana.encounter.revision == revision
