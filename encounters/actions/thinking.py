"""The hard bot's moves. It thinks with no table locked, and then seals a choice as anyone would."""

import logging
import time
from contextlib import suppress
from random import SystemRandom

from django.core.cache import cache

from encounters.lab import playbooks
from encounters.models import Encounter, Seat, Status
from encounters.quick_sql import Prepared
from encounters.refusals import Stale
from encounters.table import seals
from encounters.table.viewers import Viewer
from rulesets.engine import runner
from rulesets.engine.contract import Choice
from rulesets.lab import bots
from rulesets.lab.thinker import Thinker

from .acting import acting

logger = logging.getLogger(__name__)

_STINT = 5  # seconds, after which the job lets the server stop it
_CLAIMED_FOR = 20  # seconds, after which another process takes a move over
_RESTS_AFTER = 300  # seconds with nothing to think about

_thinker, _last_thought = Thinker(), 0.0


def think_for_bots() -> None:
    """A background job. Tables take it in turns, a move each."""
    global _last_thought
    began = time.monotonic()
    while time.monotonic() < began + _STINT and (seat := _claim()):
        _move(seat)
        _last_thought = time.monotonic()
    if time.monotonic() > _last_thought + _RESTS_AFTER:
        _thinker.rest()


_awaited = Prepared(
    lambda: (
        Seat.objects.filter(bot=bots.HARD, is_awaited=True, encounter__status=Status.RUNNING)
        .select_related("encounter")
        .order_by("encounter__updated_at")[:20]
    )
)


def _claim() -> Seat | None:
    for seat in _awaited():
        if cache.add(f"thinking:{seat.pk}:{seat.encounter.revision}", True, _CLAIMED_FOR):
            return seat
    return None


def _move(seat: Seat) -> None:
    encounter = seat.encounter
    began = encounter.entries.filter(kind="began").first()
    if not began:
        return  # The table has just been deleted.
    playbooks.want(began.record.setup)
    choice = _thinker.choose(began.record.setup, encounter.fight, seat.name)
    with suppress(Stale), acting(Viewer(encounter)) as table:
        now = table.encounter
        is_open = now.is_running and now.prompt == encounter.prompt and not now.hold
        waiting = [each for each, _ in seals.unanswered(table) if each == seat] if is_open else []
        if not waiting or waiting[0].bot != bots.HARD:
            raise Stale("The table moved on while the bot thought.")
        if choice is None:
            choice = _first_thought(now, table.progress, seat.name)
        seals.put(table, waiting[0], choice, by="bot", is_automatic=True)


def _first_thought(encounter: Encounter, progress: runner.Progress, seat: str) -> Choice:
    logger.error("The hard bot's process broke down at table %s.", encounter.pk)
    assert progress.prompt
    question = progress.prompt.questions[seat]
    return bots.choose(bots.HARD, progress.system, progress.state, seat, question, SystemRandom())
