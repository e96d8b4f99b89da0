import os

import pytest
from msgspec import structs

from rulesets.lab import worker
from rulesets.lab.plans import Plan
from rulesets.lab.tasks import Findings, Study
from rulesets.registry import SYSTEMS
from tests.servers import wait_until

ENDLESS = Study(structs.replace(Plan.usual(SYSTEMS["parity"]), fights=10**7), 10**12)


@pytest.fixture(autouse=True)
def _barely_lower(monkeypatch):
    monkeypatch.setattr(worker, "NICENESS", os.nice(0) + 1)


def test_a_worker_reports_from_a_lower_priority_and_ends_with_its_parent():
    with worker.Worker(ENDLESS, Findings()) as working:
        wait_until(lambda: working.findings.fights, 60)
        assert os.getpriority(os.PRIO_PROCESS, working.process.pid) == min(worker.NICENESS, 19)
        assert working.wait(0) is None
        working.process.stdin.close()  # As the system does when the parent dies.
        assert working.wait(60) == 1


def test_a_killed_worker_is_noticed():
    with worker.Worker(ENDLESS, Findings()) as working:
        working.process.kill()
        assert working.wait(60) == -9
