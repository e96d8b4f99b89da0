"""Rounds played against the clock, in the same way as the peer's."""

import asyncio
import random
import time
from dataclasses import dataclass, field
from statistics import median

WARM_UP_LAPS = 3


@dataclass
class Run:
    milliseconds: list[float] = field(default_factory=list)  # one for each round
    errors: int = 0
    seconds: float = 0.0


async def play_round(pages):
    """Everybody who is asked answers at once. The time until every page has the reveal's HTML."""
    forms = [(page, form) for page in pages if (form := page.fill_in())]
    assert forms, "Nobody has a move."
    before = max(page.revealed for page in pages)
    start = time.perf_counter()
    taken = await asyncio.gather(*(page.submit(*form) for page, form in forms))
    if not all(taken):
        raise ConnectionError(f"A choice wasn't taken: {[page.failures for page in pages]}")
    for page in pages:
        await page.until(lambda page=page: page.revealed > before)
    return (time.perf_counter() - start) * 1000


async def play(rooms, seconds, pace=0.0):
    """Each table starts a round every `pace` seconds, or as soon as its last one is revealed."""
    run, start = Run(), time.perf_counter()
    end = start + seconds
    failures = _failures(rooms)

    async def keep_playing(number, pages):
        await asyncio.sleep(pace * number / len(rooms))
        while (began := time.perf_counter()) < end:
            try:
                run.milliseconds.append(await play_round(pages))
            except OSError:
                run.errors += 1
                return
            if pace:
                await asyncio.sleep(min(began + pace, end + 0.002) - time.perf_counter())

    await asyncio.gather(*(keep_playing(*room) for room in enumerate(rooms)))
    run.seconds = time.perf_counter() - start
    run.errors = max(run.errors, _failures(rooms) - failures)
    return run


async def medians(work, rooms, *, laps):
    """Each room's median time. They go by turns in shuffled order, so noise slows them alike."""
    times = [[] for _ in rooms]
    for _ in range(WARM_UP_LAPS + laps):
        for number in random.sample(range(len(rooms)), len(rooms)):
            times[number].append(await work(rooms[number]))
    return [median(taken[WARM_UP_LAPS:]) for taken in times]


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


def _failures(rooms):
    return sum(len(page.failures) for pages in rooms for page in pages)
