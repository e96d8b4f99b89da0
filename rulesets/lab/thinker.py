"""The hard bot thinks for live tables in a process of its own, which holds no lock of theirs.

Each request goes in as a line of JSON, and its answer comes out as one.
"""

import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import SystemRandom

from msgspec import json

from rulesets import registry
from rulesets.engine import runner
from rulesets.engine.contract import Choice
from rulesets.engine.log import Setup
from rulesets.engine.runner import Fight

from .bots import hard
from .solver import shelf


class Thinker:
    """The process starts when it is first asked, and ends with `rest` or with its parent."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def choose(self, setup: Setup, fight: Fight, seat: str) -> Choice | None:
        """The seat's answer to the open prompt, or None if the process broke down."""
        process = self._process = self._process or subprocess.Popen(
            [sys.executable, "-m", __name__, str(shelf.folder or "")],
            cwd=Path(__file__).parents[2],  # where this very package is, installed or not
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert process.stdin
        assert process.stdout
        with suppress(OSError):
            process.stdin.write(json.encode((setup, fight, seat)) + b"\n")
            process.stdin.flush()
        if (line := process.stdout.readline()).endswith(b"\n"):
            return json.decode(line, type=Choice)
        self.rest()
        return None

    def rest(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.__exit__(None, None, None)


def main(folder: str = "") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    shelf.keep_in(Path(folder) if folder else None)
    for line in sys.stdin.buffer:
        setup, fight, seat = json.decode(line, type=tuple[Setup, Fight, str])
        system = registry.system_of(setup)
        progress, playbook = runner.resume(system, fight), shelf.find(system, setup)
        choice = hard.choose(progress, seat, SystemRandom(), playbook)
        sys.stdout.buffer.write(json.encode(choice) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
