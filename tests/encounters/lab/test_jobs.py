from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec import structs

from encounters.lab import jobs
from encounters.models.lab import Run, Stage
from rulesets.lab import worker
from rulesets.lab.plans import Plan
from rulesets.lab.simulation import simulate
from rulesets.lab.tasks import Findings, Matchups, Study
from rulesets.registry import SYSTEMS

pytestmark = pytest.mark.django_db

PLAN = structs.replace(Plan.usual(SYSTEMS["parity"]), fights=40)


def queue(**fields):
    return Run.objects.create(**{"task": Study(PLAN, 10**6), "most_seconds": 600} | fields)


def queue_estimate(**fields):
    return queue(task=Matchups([PLAN.setup]), is_estimate=True, **fields)


def stage(run):
    run.refresh_from_db()
    return run.stage


@pytest.fixture
def fake(monkeypatch):
    """A worker whose every `wait` gives the next of `fake.script`, calling it if it can."""

    class Fake:
        script, started, ended = [], [], 0

        def __init__(self, task, findings):
            self.findings = findings
            Fake.started.append(type(task))

        def __enter__(self):
            return self

        def __exit__(self, *_):
            Fake.ended += 1

        def wait(self, seconds):
            step = Fake.script.pop(0)
            return step() and None if callable(step) else step

    monkeypatch.setattr(jobs, "Worker", Fake)
    return Fake


def test_a_dead_servers_run_is_taken_up_where_it_stopped(monkeypatch):
    monkeypatch.setattr(worker, "NICENESS", 0)
    found = Findings()
    next(Study(PLAN, 10**6).work(found))
    lost = timezone.now() - jobs.LOST_AFTER * 2
    run = queue(stage=Stage.RUNNING, host="gone", seen_at=lost, findings=found)
    jobs.work_through_runs()
    assert stage(run) == Stage.FINISHED
    assert run.findings.tallies == [simulate(PLAN.system, PLAN.experiment, 40)]


def test_a_host_works_on_one_run_at_a_time(fake):
    busy = queue(stage=Stage.RUNNING, host=jobs.socket.gethostname())
    waiting = queue()
    jobs.work_through_runs()
    assert stage(waiting) == Stage.QUEUED
    Run.objects.filter(pk=busy.pk).update(host="another")
    fake.script = [0]
    jobs.work_through_runs()
    assert (stage(busy), stage(waiting)) == (Stage.RUNNING, Stage.FINISHED)


def test_a_long_run_makes_way_for_an_estimate(fake, monkeypatch):
    monkeypatch.setattr(jobs, "SHORTEST_STINT", 0)
    run = queue()
    fake.script = [queue_estimate, 0, 0]
    jobs.work_through_runs()
    assert fake.started == [Study, Matchups, Study]
    assert stage(run) == Stage.FINISHED


def test_cancelling_ends_the_worker(fake):
    run = queue()
    fake.script = [lambda: Run.objects.update(stage=Stage.CANCELLED)]
    jobs.work_through_runs()
    assert (stage(run), fake.ended) == (Stage.CANCELLED, 1)


def test_a_crash_fails_its_own_run_alone(fake):
    first, second = queue(), queue()
    fake.script = [-9, 0]
    jobs.work_through_runs()
    assert (stage(first), stage(second)) == (Stage.FAILED, Stage.FINISHED)


def test_the_clock_stops_a_worker(fake):
    run, estimate = queue(seconds=600), queue_estimate(seconds=600)
    fake.script = [None, None]
    jobs.work_through_runs()
    assert (stage(run), stage(estimate), fake.ended) == (Stage.FINISHED, Stage.FAILED, 2)


def test_old_runs_and_failed_estimates_are_forgotten():
    now, hour = timezone.now(), timedelta(hours=1)
    queue(created_at=now - jobs.KEPT_FOR - hour)
    queue_estimate(created_at=now - hour, stage=Stage.FAILED)
    kept = {queue(created_at=now - hour, stage=Stage.FAILED), queue_estimate(created_at=now - hour)}
    jobs.forget_old_runs()
    assert set(Run.objects.all()) == kept
