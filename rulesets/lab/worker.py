"""Does one task in a process of its own, so that it takes no time from live tables.

The task goes in as a line of JSON, and the findings so far come out as lines of JSON.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from msgspec import json

from .solver import shelf
from .tasks import Findings, Matchups, Sizing, Task

NICENESS = 10
REPORT_EVERY = 0.25  # seconds


class Worker:
    """The process, for the length of a `with` block. `findings` is its latest report."""

    def __init__(self, task: Task, findings: Findings) -> None:
        self._task, self.findings = task, findings

    def __enter__(self) -> Self:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "rulesets.lab.worker", str(shelf.folder or "")],
            cwd=Path(__file__).parents[2],  # where this very package is, installed or not
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        if sys.platform != "win32":
            with suppress(OSError):  # The server may be lower still.
                os.setpriority(os.PRIO_PROCESS, self.process.pid, NICENESS)
        self._talk = threading.Thread(target=self._converse, name="lab-worker", daemon=True)
        self._talk.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self._talk.join()
        with suppress(OSError):
            self.process.__exit__(None, None, None)

    def wait(self, seconds: float) -> int | None:
        """Its exit status, or None if it is still working after that long."""
        self._talk.join(seconds)
        return None if self._talk.is_alive() else self.process.wait()

    def _converse(self) -> None:
        assert self.process.stdin
        assert self.process.stdout
        with suppress(OSError):  # If it has died, its exit status tells.
            self.process.stdin.write(json.encode((self._task, self.findings)) + b"\n")
            self.process.stdin.flush()
        for line in self.process.stdout:
            if line.endswith(b"\n"):
                self.findings = json.decode(line, type=Findings)


def main(folder: str = "") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    if not (line := sys.stdin.buffer.readline()).endswith(b"\n"):
        return
    threading.Thread(target=_end_with_parent, daemon=True).start()
    shelf.keep_in(Path(folder) if folder else None)
    task, findings = json.decode(line, type=tuple[Task, Findings])
    reported = 0.0
    for _ in task.work(findings):
        if isinstance(task, Matchups | Sizing) or time.monotonic() - reported >= REPORT_EVERY:
            _report(findings)
            reported = time.monotonic()
    _report(findings)


def _report(findings: Findings) -> None:
    sys.stdout.buffer.write(json.encode(findings) + b"\n")
    sys.stdout.buffer.flush()


def _end_with_parent() -> None:
    """However the parent ends, the system closes its end of this pipe."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
