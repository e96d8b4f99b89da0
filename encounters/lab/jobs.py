"""Background jobs. Every server process runs them, so a run is claimed through the database."""

import logging
import socket
import time
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from encounters.models.lab import LIVE, Run, Stage
from rulesets.engine.contract import Illegal
from rulesets.lab.tasks import Reviewing, Study
from rulesets.lab.worker import Worker

from . import playbooks

logger = logging.getLogger(__name__)

HEARTBEAT = 1.0  # seconds
LOST_AFTER = timedelta(seconds=15)
SHORTEST_STINT = 3.0  # seconds, before a run makes way for an estimate
KEPT_FOR = timedelta(days=7)
RETRIED_AFTER = timedelta(minutes=10)


def work_through_runs() -> None:
    while run := _claim():
        _supervise(run)
        # One that ran out of time while it solved will find the solution ready next time.
        with suppress(Illegal):
            if isinstance(run.task, Study) and run.task.plan.experiment.has_hard_bot:
                playbooks.want(run.task.plan.setup)
            elif isinstance(run.task, Reviewing) and _has_finished(run):
                playbooks.want(run.task.course.setup)


def _has_finished(run: Run) -> bool:
    return Run.objects.filter(pk=run.pk, stage=Stage.FINISHED).exists()


def forget_old_runs() -> None:
    now = timezone.now()
    # An estimate that came to nothing may have met a busy machine, so it can be asked for again.
    fruitless = Q(is_estimate=True, stage=Stage.FAILED, created_at__lt=now - RETRIED_AFTER)
    old = Run.objects.filter(Q(created_at__lt=now - KEPT_FOR) | fruitless)
    if old.exists():  # A delete would take SQLite's write lock even with nothing to do.
        old.delete()


def _claim() -> Run | None:
    """The next run, unless this host is at work on one. A dead server's run is taken up again."""
    now, host = timezone.now(), socket.gethostname()
    live = list(Run.objects.filter(LIVE).defer("task", "findings").order_by("-is_estimate", "pk"))
    for run in live:
        if run.stage == Stage.RUNNING and run.seen_at < now - LOST_AFTER:
            Run.objects.filter(LIVE, pk=run.pk, seen_at=run.seen_at).update(stage=Stage.QUEUED)
            run.stage = Stage.QUEUED
    queued = [run for run in live if run.stage == Stage.QUEUED]
    if not queued or any(run.stage == Stage.RUNNING and run.host == host for run in live):
        return None
    row, claims = Run.objects.filter(pk=queued[0].pk), queued[0].claims
    try:
        with transaction.atomic():
            is_ours = row.filter(stage=Stage.QUEUED, claims=claims).update(
                stage=Stage.RUNNING, host=host, claims=claims + 1, seen_at=now
            )
            return row.get() if is_ours else None
    except IntegrityError:  # Another process on this host got there first.
        return None


def _supervise(run: Run) -> None:
    ours = Run.objects.filter(pk=run.pk, stage=Stage.RUNNING, claims=run.claims)
    began, stage = time.monotonic(), Stage.RUNNING
    with Worker(run.task, run.findings) as worker:
        while stage == Stage.RUNNING:
            status = worker.wait(HEARTBEAT)
            stint = time.monotonic() - began
            stage = _stage(run, status, stint)
            report = {"findings": worker.findings, "seconds": run.seconds + stint}
            if not ours.update(stage=stage, seen_at=timezone.now(), **report):
                return  # It was cancelled, or given up for lost.


def _stage(run: Run, status: int | None, stint: float) -> Stage:
    if status:
        logger.error("The Lab's worker ended with status %s on run %s.", status, run.pk)
        return Stage.FAILED
    if status == 0:
        return Stage.FINISHED
    if run.seconds + stint >= run.most_seconds:
        return Stage.FAILED if run.is_estimate else Stage.FINISHED
    may_make_way = not run.is_estimate and stint >= SHORTEST_STINT
    if may_make_way and Run.objects.filter(is_estimate=True, stage=Stage.QUEUED).exists():
        return Stage.QUEUED
    return Stage.RUNNING
