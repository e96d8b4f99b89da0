"""A throwaway PostgreSQL server, run from the machine's own programs.

`python -m tests.postgres COMMAND...` runs a command with DATABASE_URL set to one.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import psycopg

from tests.machine import missing
from tests.servers import environment, free_port, manage


def programs():
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    if initdb := next(filter(None, found), None):
        return Path(initdb).resolve().parent
    return missing("PostgreSQL", "Try `apt install postgresql` or `brew install postgresql`.")


class Postgres:
    def __init__(self, folder, *, durable=False):
        self.folder, self.durable = folder, durable
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    @classmethod
    @contextmanager
    def temporary(cls, *, durable=False, inside=None):
        """Unless it is `durable`, it never waits for the disk."""
        programs()
        with tempfile.TemporaryDirectory(prefix="tabletop-postgres-", dir=inside) as folder:
            server = cls(Path(folder), durable=durable)
            if server.user:
                shutil.chown(folder, server.user)
            server._run("initdb", "-Upostgres", "-Atrust", "-EUTF8", "--no-locale", "-N")
            server.start()
            try:
                yield server
            finally:
                if server.is_running:
                    server.stop("immediate")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={self.durable}"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", self.folder / "log")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    @property
    def is_running(self):
        return (self.folder / "data" / "postmaster.pid").exists()

    @property
    def pid(self):
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def url(self, database="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self, *, migrated=False):
        """The DATABASE_URL of an empty database, or of one that has only the site's tables."""
        name = f"site_{secrets.token_hex(4)}"
        template = self._migrated_once if migrated else "template1"
        with psycopg.connect(self.url(), autocommit=True) as link:
            link.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    @cached_property
    def _migrated_once(self):
        url = self.new_database()
        manage("migrate", env=environment(self.folder / "site", DATABASE_URL=url))
        return url.rpartition("/")[2]

    def count_connections(self, application="%", database="%"):
        query = """
            SELECT count(*) FROM pg_stat_activity
            WHERE application_name LIKE %s AND datname LIKE %s AND query <> ''
            AND backend_type = 'client backend'
        """
        with psycopg.connect(self.url()) as link:
            return link.execute(query, [application, database]).fetchone()[0]

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(
            command, user=self.user, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


if __name__ == "__main__":
    with Postgres.temporary() as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": server.url()}))
