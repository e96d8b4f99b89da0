import asyncio
from contextlib import ExitStack

import pytest

from tests.benchmarks.playing import play_round
from tests.faults.crowds import Crowd

pytestmark = pytest.mark.own_database

TABLES, ROUNDS = 2, 500


def test_a_thousand_rounds_sent_at_the_same_instant_resolve_once_each(host):
    async def duel(pages):
        for _ in range(ROUNDS):
            await play_round(pages[:2])

    async def duels():
        for pages in crowd.rooms:
            await pages.pop().close()  # Its requests would add a third to the time.
        crowd.pages = [page for pages in crowd.rooms for page in pages]
        await asyncio.gather(*map(duel, crowd.rooms))

    # Two servers, not two workers, so that rivals are certain to be in different processes.
    processes, host.workers = host.workers, 1
    with ExitStack() as stack:
        crowd = stack.enter_context(Crowd(host, TABLES))
        crowd.sit_down(*(stack.enter_context(host.serve()).port for _ in range(processes)))
        crowd.run(duels())
        assert crowd.assert_nothing_is_lost() == TABLES * ROUNDS
        assert not crowd.failures
