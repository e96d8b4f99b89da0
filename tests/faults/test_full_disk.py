import errno
import resource
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.benchmarks.sites import Site
from tests.faults.crowds import Crowd
from tests.postgres import Postgres
from tests.servers import wait_until

pytestmark = pytest.mark.own_database

DISK_MEGABYTES = 160


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory(prefix="tabletop-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_MEGABYTES}m", "tmpfs", folder]
        done = subprocess.run(mount, capture_output=True, text=True)
        if done.returncode:
            pytest.skip(f"Can't mount a small disk to fill: {done.stderr.strip()}")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    ballast = disk / "ballast"
    with ballast.open("wb", buffering=0) as file, pytest.raises(OSError) as full:  # noqa: PT011
        file.writelines(bytes(2**20) for _ in range(DISK_MEGABYTES + 1))
    assert full.value.errno == errno.ENOSPC
    yield
    ballast.unlink()


@contextmanager
def files_held_to(size, pid):
    """To SQLite this is a full disk, and it needs no root."""
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, usual[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


def play_through(fault, host):
    with Crowd(host, tables=3) as crowd, host.serve() as server:
        crowd.sit_down(server.port)
        crowd.play()
        crowd.wait_for_rounds(2)
        assert not crowd.failures
        with fault(server):
            wait_until(lambda: len(crowd.failures) >= 10, 90)
        if host.postgres and not host.postgres.is_running:
            host.postgres.start()  # It stops if it is its write-ahead log that finds no room.
        crowd.wait_for_rounds(2)
        crowd.assert_nothing_is_lost()
        assert set(crowd.failures) <= {409, 500, 503}


def test_sqlite_refuses_choices_while_its_files_cannot_grow_and_then_plays_on(tmp_path):
    play_through(lambda server: files_held_to(100_000, server.process.pid), Site(tmp_path))


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_full_disk_refuses_choices_and_play_goes_on_once_there_is_room(small_disk, database):
    with ExitStack() as stack:
        postgres = None
        if database == "postgres":
            postgres = stack.enter_context(Postgres.temporary(inside=small_disk))
        play_through(lambda _: filled(small_disk), Site(small_disk / "site", postgres))
