"""A throwaway site: its data, its tables and its real server."""

import json
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from tests.benchmarks import processes
from tests.servers import ROOT, Served, environment, migrated_data, wait_until


class Site:
    def __init__(self, folder, postgres=None, workers=1):
        self.folder, self.postgres, self.workers = folder, postgres, workers
        self.database = "postgres" if postgres else "sqlite"
        self.env = environment(folder, DJANGO_SETTINGS_MODULE="tabletop.settings")
        if postgres:
            self.env["DATABASE_URL"] = postgres.new_database(migrated=True)
        else:
            migrated_data(folder)

    def __str__(self):
        count = "one process" if self.workers == 1 else f"{self.workers} processes"
        return f"{'PostgreSQL' if self.postgres else 'SQLite'}, {count}"

    @contextmanager
    def serve(self, port=0):
        with Served(f"--workers={self.workers}", f"--port={port}", env=self.env) as server:
            # The port is open before the workers have loaded, which a busy machine makes slow.
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=180)) as link:
                link.request("GET", "/healthz")
                assert link.getresponse().status == 200, server.output
            if self.postgres:
                wait_until(lambda: self._connections("tabletop live") >= self.workers, seconds=180)
            yield server

    def seed(self, function, *numbers):
        return self.run("tests.benchmarks.seeding", function, *numbers)

    def run(self, module, *arguments):
        """The JSON that a module prints, given this site's database."""
        command = [sys.executable, "-m", module, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, cwd=ROOT, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    def count_connections(self, server_pid):
        if self.postgres:
            return self._connections()
        return processes.open_files(server_pid).count(self.folder.resolve() / "tabletop.sqlite3")

    def _connections(self, application="%"):
        return self.postgres.count_connections(application, self.env["DATABASE_URL"].split("/")[-1])
