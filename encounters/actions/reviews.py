"""Asking for a finished duel's review, which is a run of the Lab that all its readers share."""

from django.db import transaction

from encounters.lab import reviews
from encounters.models.lab import LIVE, Run, Stage
from encounters.people import Person
from encounters.refusals import NotAllowed, Refused
from encounters.table.viewers import Viewer
from rulesets.lab.tasks import Reviewing

from . import lab


@transaction.atomic
def ask_for(viewer: Viewer, person: Person, address: str) -> None:
    """`person` is the viewer, who may have just been made a guest."""
    if not reviews.is_finished_duel(viewer.encounter):
        raise Refused("Only a duel that is over can be reviewed.")
    earlier = reviews.run_of(viewer)
    if earlier and (earlier.is_live or earlier.findings.review):
        return
    if not reviews.is_offered(viewer):
        raise Refused("This duel is too big to solve.")
    if not (course := reviews.course_of(viewer)):
        raise Refused(f"A review follows up to {reviews.MOST_STEPS:,} steps, and this has more.")
    lab.count_run(person, address)
    key, owners = reviews.key_of(viewer), _owners(person)
    if Run.objects.filter(LIVE, owner__in=owners).exclude(key=key).exists():
        raise Refused("You have another review going. Try again in a minute or two.")
    if earlier:
        earlier.delete()
    seconds = lab.budget_of(person).seconds
    fields = {"owner": owners[0], "task": Reviewing(course), "most_seconds": seconds}
    Run.objects.get_or_create(key=key, defaults=fields)


def cancel(viewer: Viewer) -> None:
    run = reviews.run_of(viewer)
    if run and not is_own(viewer.person, run):
        raise NotAllowed("Only whoever asked for this review can cancel it.")
    Run.objects.filter(LIVE, key=reviews.key_of(viewer)).update(stage=Stage.CANCELLED)


def is_own(person: Person, run: Run) -> bool:
    return run.owner in _owners(person)


def _owners(person: Person) -> list[str]:
    """Apart from their own runs, which the Lab's page lists."""
    return [f"reviews:{key}" for key in person.keys]
