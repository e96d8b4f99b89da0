"""What a process and all its descendants use, as Linux's /proc tells it."""

import os
from contextlib import suppress
from pathlib import Path

# Places in /proc/PID/stat, counting from the field after the program's name.
PARENT, CPU_TICKS, THREADS, RESIDENT_PAGES = 1, slice(11, 15), 17, 21


def family(pid):
    """The /proc/PID/stat of each, by process id."""
    everyone = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            everyone[int(path.parent.name)] = path.read_text().rpartition(") ")[2].split()
    members = [pid]
    for member in members:
        members += [child for child, stat in everyone.items() if int(stat[PARENT]) == member]
    return {member: everyone[member] for member in members}


def cpu_ms(pid):
    ticks = sum(int(count) for stat in family(pid).values() for count in stat[CPU_TICKS])
    return ticks * 1000 / os.sysconf("SC_CLK_TCK")


def threads(pid):
    return sum(int(stat[THREADS]) for stat in family(pid).values())


def megabytes(pid):
    pages = sum(int(stat[RESIDENT_PAGES]) for stat in family(pid).values())
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def open_files(pid):
    found = []
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(OSError):
            found.append(link.readlink())
    return found


def command(pid):
    """Empty for a process that has ended."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_text()
    return ""
