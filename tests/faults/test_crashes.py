import os
import random
import signal
import time

import pytest

from tests.benchmarks import processes
from tests.benchmarks.sites import Site
from tests.faults.crowds import Crowd
from tests.servers import free_port, is_free, wait_until

pytestmark = pytest.mark.own_database


def test_kill_9_in_the_middle_of_play_loses_nothing(host):
    port, kills = free_port(), 5 if host.postgres else 10
    with Crowd(host, tables=3) as crowd:
        for life in range(kills):
            with host.serve(port) as server:
                if not life:
                    crowd.sit_down(port)
                    crowd.play()
                crowd.wait_for_rounds()
                time.sleep(random.uniform(0, 0.1))
                for pid in processes.family(server.process.pid):
                    os.kill(pid, signal.SIGKILL)
            wait_until(lambda: is_free(port))
        assert crowd.failures.count("ConnectionResetError") >= kills, "No request was cut short."
        with host.serve(port):
            crowd.wait_for_rounds()
            crowd.assert_nothing_is_lost()


def test_a_killed_worker_is_replaced_and_loses_nothing(postgres, tmp_path):
    host = Site(tmp_path, postgres, workers=2)

    def workers():
        family = processes.family(server.process.pid)
        return [pid for pid in family if "spawn_main" in processes.command(pid)]

    with Crowd(host, tables=3) as crowd, host.serve() as server:
        crowd.sit_down(server.port)
        crowd.play()
        crowd.wait_for_rounds()
        originals = workers()
        assert len(originals) == 2
        for pid in originals:
            os.kill(pid, signal.SIGKILL)
            crowd.wait_for_rounds(2)
        wait_until(lambda: len(set(workers()) - set(originals)) == 2)
        crowd.assert_nothing_is_lost()


def test_play_goes_on_after_postgresql_restarts_or_crashes(postgres, tmp_path):
    host = Site(tmp_path, postgres, workers=2)
    with Crowd(host, tables=3) as crowd, host.serve() as server:
        crowd.sit_down(server.port)
        crowd.play()
        for mode in "fast", "immediate", "immediate":
            crowd.wait_for_rounds(2)
            before = len(crowd.failures)
            postgres.stop(mode)
            try:
                wait_until(lambda before=before: len(crowd.failures) > before)
            finally:
                postgres.start()
        crowd.wait_for_rounds(2)
        crowd.assert_nothing_is_lost()
        assert set(crowd.failures) <= {409, 500, 503}  # The server itself never went away.
