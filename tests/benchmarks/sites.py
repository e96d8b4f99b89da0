"""A throwaway site: its data, its tables and its real server."""

import json
import subprocess
import sys

from tests.servers import ROOT, Served, environment, manage


class Site:
    def __init__(self, folder, postgres=None, workers=1):
        self.folder, self.postgres, self.workers = folder, postgres, workers
        self.env = environment(folder, DJANGO_SETTINGS_MODULE="tabletop.settings")
        if postgres:
            self.env["DATABASE_URL"] = postgres.new_database()
        manage("migrate", env=self.env)

    def __str__(self):
        processes = "one process" if self.workers == 1 else f"{self.workers} processes"
        return f"{'PostgreSQL' if self.postgres else 'SQLite'}, {processes}"

    def serve(self, *arguments):
        return Served("--workers", str(self.workers), *arguments, env=self.env)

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
