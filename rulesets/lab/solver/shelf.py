"""Playbooks are worked out once and kept, as files that every process can read.

A duel that is too big has an empty file, so that nobody tries it again.
"""

import os
import time
import zlib
from collections.abc import Generator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cachetools import LRUCache
from msgspec import DecodeError

from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem, opening_state

from ..tables import pack
from .graph import BUDGET, Graph
from .playbook import Playbook
from .progress import Progress
from .turns import OutOfReach

MOST_BYTES = 200_000_000
MOST_FILES = 5_000
KEPT_FOR = 30 * 24 * 60 * 60  # seconds, after its last use
_FORMAT = 2  # Raise it when positions or playbooks change their form.

folder: Path | None = None  # Without one, playbooks last as long as the process.
_at_hand: LRUCache[str, Playbook | None] = LRUCache(12)


def keep_in(path: Path | None) -> None:
    global folder
    folder = path
    _at_hand.clear()


def key_of(system: AnySystem, setup: Setup) -> str:
    """The opening state has the rules' version, the options and the sheets, however written."""
    game = _FORMAT, system.key, setup.rulebook or "", opening_state(system, setup)
    return sha256(pack(game)).hexdigest()


def is_settled(system: AnySystem, setup: Setup) -> bool:
    """Whether there is nothing to work out: it has a playbook, or can't have one."""
    if len(setup.sheets) != 2:
        return True
    key = key_of(system, setup)
    return key in _at_hand or bool(folder and (folder / key).is_file())


def is_too_big(system: AnySystem, setup: Setup) -> bool:
    """Whether it has been tried in vain. This reads no playbook."""
    key = key_of(system, setup)
    if folder:
        with suppress(OSError):
            return not (folder / key).stat().st_size
    return _at_hand.get(key, True) is None


def find(system: AnySystem, setup: Setup) -> Playbook | None:
    """Its playbook, if that has been worked out."""
    key = key_of(system, setup)
    if folder:
        with suppress(OSError):
            os.utime(folder / key)
            if key not in _at_hand:
                _take_down(system, setup, folder / key)
    return _at_hand.get(key)


def _take_down(system: AnySystem, setup: Setup, file: Path) -> None:
    data = file.read_bytes()
    try:
        _at_hand[file.name] = Playbook(system, setup, data) if data else None
    except (zlib.error, DecodeError):  # It will be worked out again.
        file.unlink()


def working_out(
    system: AnySystem, setup: Setup, listed: Graph | None = None
) -> Generator[Progress, None, Playbook | None]:
    """Its playbook, or None if it can't have one. The same set-up always gives the same."""
    if (playbook := find(system, setup)) or is_settled(system, setup):
        return playbook
    graph = listed or Graph(system, setup, BUDGET)
    try:
        for _ in graph.explore():
            yield Progress("listing", len(graph.nodes), graph.found)
    except OutOfReach:
        data = b""
    else:
        from .keeping import write  # It brings NumPy and SciPy, which a web process never needs.

        data = yield from write(graph)
    return keep(system, setup, data)


def keep(system: AnySystem, setup: Setup, data: bytes) -> Playbook | None:
    key = key_of(system, setup)
    playbook = _at_hand[key] = Playbook(system, setup, data) if data else None
    if folder:
        with suppress(OSError):  # It is still of use to this process.
            _put(folder / key, data)
    return playbook


def work_out(system: AnySystem, setup: Setup) -> Playbook | None:
    for _ in working_out(system, setup):
        pass
    return find(system, setup)


def _put(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(f".{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(file)
    tidy()


def tidy() -> None:
    """Clear away those long unused, and the least lately used while there are too many."""
    found = []
    for file in folder.glob("*") if folder else ():
        with suppress(OSError):  # Another process may be tidying too.
            found.append((file.stat(), file))
    room = MOST_BYTES
    for count, (stat, file) in enumerate(sorted(found, key=lambda each: -each[0].st_mtime)):
        room -= stat.st_size
        if room < 0 or count >= MOST_FILES or stat.st_mtime < time.time() - KEPT_FOR:
            file.unlink(missing_ok=True)
