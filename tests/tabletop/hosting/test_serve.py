import signal
import socket
import sqlite3
from contextlib import closing

import pytest
import requests

from tests.servers import Served, Stream, environment, is_free, manage, wait_until

pytestmark = pytest.mark.own_database


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_serves_under_any_name_and_ends_its_streams_to_stop(data, stop):
    env = environment(data)
    code = "from encounters.live import stream_url; print(stream_url('table'))"
    path = manage("shell", "-v0", "-c", code, env=env).stdout.strip()

    with Served(env=env) as server, Stream(server.url + path) as stream:
        page = requests.get(f"{server.url}/accounts/login/", headers={"Host": "den.local:8000"})
        assert "Sign in" in page.text
        assert "DEBUG" not in requests.get(f"{server.url}/no/such/page/").text

        server.process.send_signal(stop)
        assert stream.response.read() == b"retry: 1000\n\n"  # It would raise if cut off.
        server.process.wait(30)
        assert "Traceback" not in server.output
        assert "Only this machine can open that" in server.output
    assert not (data / "backups").exists()


def test_it_keeps_a_copy_before_it_migrates_and_the_copy_restores(data, tmp_path):
    env = environment(data)
    manage("createsuperuser", "--noinput", "--username", "Ana", env=env)
    manage("migrate", "socialaccount", "0001", env=env)

    with Served(env=env) as server:
        [copy] = (data / "backups").iterdir()
        assert str(copy) in server.output
    manage("migrate", "--check", env=env)

    elsewhere = environment(tmp_path / "elsewhere")
    manage("restore", copy, env=elsewhere)
    manage("migrate", "--check", env=elsewhere)
    assert '"Ana"' in manage("dumpdata", "accounts.user", env=elsewhere).stdout


def test_it_refuses_a_database_from_a_newer_release(data):
    with closing(sqlite3.connect(data / "tabletop.sqlite3")) as link, link:
        link.execute("INSERT INTO django_migrations VALUES (999, 'accounts', '9999', '2099-01-01')")
    assert "newer release" in manage("serve", "--port=0", env=environment(data), check=False).stderr


def test_what_cannot_work_is_explained(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, reason in [
            (["--port", taken.getsockname()[1]], "already in use"),
            (["--workers", 2], "Set DATABASE_URL"),
        ]:
            done = manage("serve", *options, env=environment(data), check=False)
            assert (done.returncode, done.stderr.count("\n")) == (1, 1)
            assert reason in done.stderr


def test_the_workers_of_a_killed_server_give_up_its_port(postgres, tmp_path):
    env = environment(tmp_path, DATABASE_URL=postgres.new_database())
    with Served("--workers", "2", env=env) as server:
        assert requests.get(f"{server.url}/healthz").ok
        server.process.kill()
        assert wait_until(lambda: is_free(server.port))
