"""Asking the Lab for work, within a budget."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from msgspec import json, structs

from encounters.models.lab import LIVE, Run, Stage
from encounters.people import Person
from encounters.refusals import NotAllowed, Refused, TooFast
from encounters.throttle import payer, throttle
from rulesets.engine.contract import Illegal
from rulesets.lab.comparisons import compared
from rulesets.lab.dials import swept
from rulesets.lab.plans import Plan
from rulesets.lab.simulation import check
from rulesets.lab.solver.solution import check_solvable
from rulesets.lab.tasks import Matchups, Sizing, Solving, Study

HOUR = timedelta(hours=1)
LONGEST_QUEUE = 30  # of runs, and again of estimates
ESTIMATES_AN_HOUR = 120
ESTIMATE_SECONDS = 45


@dataclass(frozen=True)
class Budget:
    runs: int  # in an hour
    fights: int  # and the rest, in one run
    turns: int
    seconds: int


ACCOUNT = Budget(runs=30, fights=50_000, turns=2_000_000, seconds=120)
VISITOR = Budget(runs=10, fights=5000, turns=300_000, seconds=30)


def budget_of(person: Person) -> Budget:
    return ACCOUNT if person.user else VISITOR


@transaction.atomic
def start(person: Person, address: str, plan: Plan) -> Run:
    budget = budget_of(person)
    if plan.fights > budget.fights:
        more = "" if person.user else f" With an account it can have {ACCOUNT.fights:,}."
        raise Refused(f"A run can have up to {budget.fights:,} fights.{more}")
    try:
        check(plan.system, plan.experiment)
        if plan.against is not None:
            compared(plan)
        elif plan.sweep:
            swept(plan)
    except Illegal as error:
        raise Refused(str(error)) from None
    return _queue(person, address, Study(plan.whole(), budget.turns))


@transaction.atomic
def solve(person: Person, address: str, plan: Plan, *, only_surveys: bool = False) -> Run:
    """The set-up as it stands: a sweep or a comparison is no part of it."""
    try:
        check_solvable(plan.setup)
        check(plan.system, plan.experiment)
    except Illegal as error:
        raise Refused(str(error)) from None
    plan = structs.replace(plan, sweep=None, against=None)
    budget = budget_of(person)
    return _queue(person, address, Solving(plan.whole(), budget.turns, budget.fights, only_surveys))


def count_run(person: Person, address: str) -> None:
    """Do this first: it locks the person's count, so that a double click can't start two."""
    limit = budget_of(person).runs
    throttle(f"lab:{payer(person, address)}", limit=limit, per=HOUR, what="runs")
    _require_room(is_estimate=False)


def _queue(person: Person, address: str, task: Study | Solving) -> Run:
    budget = budget_of(person)
    count_run(person, address)
    if Run.objects.filter(LIVE, owner__in=person.keys).exists():
        raise Refused("You have a run going already. Wait for it, or cancel it.")
    return Run.objects.create(owner=person.keys[0], task=task, most_seconds=budget.seconds)


def cancel(person: Person, run: Run) -> None:
    """What it has found so far is kept."""
    if run.owner not in person.keys:
        raise NotAllowed("Only whoever started this run can cancel it.")
    Run.objects.filter(LIVE, pk=run.pk).update(stage=Stage.CANCELLED)


def estimate(person: Person, address: str, task: Matchups | Sizing, *, table: str) -> Run:
    """The estimate, queued if nobody has asked for it lately. The caller has checked who asks."""
    key, owner = hashlib.sha256(json.encode(task)).hexdigest(), f"table:{table}"
    if run := Run.objects.filter(key=key).first():
        return run
    with transaction.atomic():
        who = payer(person, address)
        throttle(f"estimate:{who}", limit=ESTIMATES_AN_HOUR, per=HOUR, what="estimates")
        if isinstance(task, Sizing):
            # A lobby fills a seat at a time, and nobody wants the older line-ups any more.
            Run.objects.filter(owner=owner, stage=Stage.QUEUED).delete()
        _require_room(is_estimate=True)
        fields = {"owner": owner, "task": task, "most_seconds": ESTIMATE_SECONDS}
        return Run.objects.get_or_create(key=key, is_estimate=True, defaults=fields)[0]


def _require_room(*, is_estimate: bool) -> None:
    if Run.objects.filter(LIVE, is_estimate=is_estimate).count() >= LONGEST_QUEUE:
        raise TooFast("The Lab is busy just now. Try again in a few minutes.")
