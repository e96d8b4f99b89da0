import pytest
import requests

from tests.servers import Served, Stream, environment, manage, wait_until

pytestmark = pytest.mark.own_database


def in_another_process(code, env):
    imports = "from django.db import transaction; from encounters.live import *"
    return manage("shell", "-v0", "-c", f"{imports}\n{code}", env=env).stdout.strip()


def test_workers_hear_other_processes_and_outlast_a_database_restart(postgres, tmp_path):
    env = environment(tmp_path, DATABASE_URL=postgres.new_database(migrated=True))
    with Served("--workers", "2", env=env) as server:
        url = server.url + in_another_process("print(stream_url('table'))", env)
        streams = [Stream(url) for _ in range(10)]

        in_another_process(
            "with transaction.atomic(): announce('table', 99); transaction.set_rollback(True)\n"
            "announce('table', 1)",
            env,
        )
        assert [stream.next_revision() for stream in streams] == [1] * 10

        postgres.stop()
        try:
            assert requests.get(f"{server.url}/healthz").status_code == 503
        finally:
            postgres.start()
        # Ending the streams is what makes their pages reconnect and refresh.
        assert [stream.next_revision() for stream in streams] == [None] * 10
        wait_until(lambda: requests.get(f"{server.url}/healthz").ok)

        wait_until(lambda: postgres.count_connections("tabletop live") == 2)
        with Stream(url) as stream:
            in_another_process("announce('table', 2)", env)
            assert stream.next_revision() == 2
