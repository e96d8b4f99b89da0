"""A version's playtest is a run in the Lab's queue, and is kept for as long as any other."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from encounters.actions.lab import LONGEST_QUEUE
from encounters.actions.rulebooks import changing, published
from encounters.models import RulebookVersion, StoredRulebook
from encounters.models.lab import LIVE, Run, Stage
from encounters.people import User
from encounters.refusals import Refused, TooFast
from encounters.throttle import throttle
from rulesets.lab.tasks import Playtesting

PLAYTESTS_AN_HOUR = 30  # for one account
MOST_WAITING = 3
MOST_SECONDS = 40


def run_of(version: RulebookVersion) -> Run | None:
    return Run.objects.filter(key=_key(version)).defer("task").first()


def ask_for(user: User, rulebook: StoredRulebook) -> None:
    """Queue the playtest of its latest version, unless that has one."""
    with changing(user, rulebook) as fresh:
        if not (version := fresh.current):
            raise Refused("Publish a version first.")
        runs, owner = Run.objects.filter(key=_key(version)), f"playtests:{user.pk}"
        runs.filter(stage=Stage.FAILED).delete()
        if runs.exists():
            return
        throttle(owner, limit=PLAYTESTS_AN_HOUR, per=timedelta(hours=1), what="playtests")
        # Nobody is waiting for an earlier version's. Its worker stops once the row has gone.
        Run.objects.filter(LIVE, key__startswith=f"{fresh.key}:").delete()
        if Run.objects.filter(LIVE, owner=owner).count() >= MOST_WAITING:
            raise TooFast(f"You have {MOST_WAITING} playtests waiting. Try again in a minute.")
        if Run.objects.filter(LIVE, is_estimate=False).count() >= LONGEST_QUEUE:
            raise TooFast("The Lab is busy just now. Try again in a few minutes.")
        task = Playtesting(version.text, version.key)
        Run.objects.create(key=_key(version), owner=owner, task=task, most_seconds=MOST_SECONDS)


@receiver(published)
def _playtest_new_version(version: RulebookVersion, user: User, **signal: Any) -> None:
    """No limit on playtests stops a version. Its page then has a button that asks again."""
    assert version.rulebook
    with suppress(TooFast), transaction.atomic():
        ask_for(user, version.rulebook)


@receiver(post_delete, sender=StoredRulebook)
def _forget_playtests(instance: StoredRulebook, **signal: Any) -> None:
    Run.objects.filter(key__startswith=f"{instance.key}:").delete()


def _key(version: RulebookVersion) -> str:
    """The colon keeps it out of the Lab's own addresses, which are open to anyone."""
    return f"{version.key}:{version.digest[:24]}"
