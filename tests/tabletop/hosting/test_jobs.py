import threading
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from tabletop.hosting.jobs import Jobs, forget_expired
from tests.servers import wait_until

calls = []
released = threading.Event()


def stuck():
    released.wait()


def broken():
    calls.append("broken")
    raise ZeroDivisionError


def sound():
    calls.append("sound")


def test_a_stuck_or_broken_job_holds_up_no_other_and_is_tried_again(caplog):
    jobs = Jobs([f"{__name__}.{name}" for name in ["stuck", "broken", "sound"]], pause=0.001)
    jobs.start()
    wait_until(lambda: calls.count("sound") > 3 and calls.count("broken") > 1)
    jobs.stop(wait=0.05)
    released.set()

    assert f"{__name__}.broken failed" in caplog.text


def test_chores_with_a_long_pause_are_first_done_at_the_start():
    calls.clear()
    chores = Jobs([f"{__name__}.{name}" for name in ["broken", "sound"]], pause=3600)
    chores.start()
    wait_until(lambda: len(calls) == 2)
    chores.stop(wait=30)
    assert sorted(calls) == ["broken", "sound"]


def test_expired_sessions_are_forgotten(db):
    for key, days in [("old", -1), ("live", 1)]:
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days))
    forget_expired()
    assert Session.objects.get().session_key == "live"
