"""The real server, in this process or in one of its own, and a reader for its streams."""

import atexit
import http.client
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import cache
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn
from django.db.backends.signals import connection_created

ROOT = Path(__file__).resolve().parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "Waited in vain."
        time.sleep(0.02)
    return result


@contextmanager
def in_this_process():
    from encounters.live.hub import hub
    from tabletop.application import Application
    from tabletop.hosting import network, workers

    opened = set()

    def note(connection, **_):
        if threading.current_thread().name.startswith("request"):
            opened.add((threading.current_thread(), connection))

    class Server(uvicorn.Server):
        async def shutdown(self, sockets=None):
            hub.close()  # As the signal does for a real server.
            await super().shutdown(sockets)

    connection_created.connect(note)
    server = Server(uvicorn.Config(Application(jobs=[]), **workers.UVICORN_OPTIONS))
    with network.listen("127.0.0.1", 0) as listener:
        [url] = network.urls(*listener.getsockname())
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield url
        finally:
            server.should_exit = True
            thread.join()
            connection_created.disconnect(note)
            for owner, connection in opened:  # Left open, they would keep the test database.
                owner.join()
                connection.inc_thread_sharing()
                connection.close()


def environment(data, **variables):
    """What a real `manage.py` needs, without the tests' own settings and database."""
    ours = ("TABLETOP_", "_TABLETOP_", "DJANGO_", "DATABASE_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"TABLETOP_DATA": str(data)} | variables


def manage(*arguments, env, check=True):
    command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=180)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def migrated_data(folder):
    """Makes this a data folder with an empty, up-to-date SQLite database."""
    return shutil.copytree(_migrated_once().name, folder, dirs_exist_ok=True)


@cache
def _migrated_once():
    folder = tempfile.TemporaryDirectory(prefix="tabletop-migrated-")
    atexit.register(folder.cleanup)
    manage("migrate", env=environment(folder.name))
    return folder


class Served:
    """`manage.py serve` in a process of its own, for the length of a `with` block."""

    def __init__(self, *arguments, env):
        self._command = [sys.executable, ROOT / "manage.py", "serve", "--port", "0", *arguments]
        self._env = env

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="tabletop-serve-")
        self._log = Path(self._folder.name) / "log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(self._command, env=self._env, stdout=log, stderr=log)
        try:
            wait_until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 180)
            assert self.process.poll() is None, self.output
        except BaseException:
            self.__exit__()
            raise
        self.url = [word for word in self.output.split() if word.startswith("http")][-1]
        self.port = urlsplit(self.url).port
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self._folder.cleanup()

    @property
    def output(self):
        return self._log.read_text()


class Stream:
    """Reads Server-Sent Events as a browser does."""

    def __init__(self, url, headers=None):
        parts = urlsplit(url)
        self._link = http.client.HTTPConnection(parts.netloc, timeout=30)
        self._link.request("GET", f"{parts.path}?{parts.query}".rstrip("?"), headers=headers or {})
        self.response = self._link.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.response.close()
        self._link.close()

    def next_revision(self):
        """None once the server has ended the stream."""
        while line := self.response.readline():
            if line == b"event: revision\n":
                return int(self.response.readline().removeprefix(b"data: "))
        return None

    def next_update(self):
        """The revisions that it leads from and to, and its HTML. None once the stream has ended."""
        while line := self.response.readline():
            if line == b"event: update\n":
                lines = takewhile(bytes.strip, iter(self.response.readline, b""))
                first, *rest = (line.decode().removeprefix("data:") for line in lines)
                return *map(int, first.split()), "".join(line[1:] for line in rest)
        return None
