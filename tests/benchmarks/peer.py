"""The peer: boardgame.io on PostgreSQL, driven by a `bench.js` that the caller supplies."""

import json
import os
import shutil
import subprocess


class Peer:
    def __init__(self, source, folder, postgres):
        self._folder, self._postgres = folder, postgres
        folder.mkdir()
        for name in "bench.js", "package.json":
            shutil.copyfile(source / name, folder / name)
        self._run("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", seconds=600)

    def play(self, tables, seconds, pace=0.0):
        arguments = ["postgres", tables, seconds, "tuned", round(pace * 1000)]
        url = self._postgres.new_database()
        output = self._run("node", "bench.js", *arguments, seconds=seconds + 120, PG_URL=url)
        found = json.loads(output.splitlines()[-1])
        return {
            "rounds": found["rounds"],
            "rounds_per_s": found["rounds_per_s"],
            "p50_ms": found["p50_ms"],
            "p99_ms": found["p99_ms"],
            "cpu_ms": found["server_cpu_ms_per_round"],
            "errors": found["stalled_matches"] + found["rejected_moves"],
        }

    def _run(self, *command, seconds, **variables):
        done = subprocess.run(
            list(map(str, command)),
            cwd=self._folder,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=seconds,
        )
        if done.returncode:
            raise SystemExit(f"The peer's `{command[0]}` failed:\n{done.stdout}{done.stderr}")
        return done.stdout
