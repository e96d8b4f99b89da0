"""Who may take a challenge or join a lobby, which its host decides."""

from encounters.models import Encounter, Status
from encounters.models.takers import CHOICES
from encounters.people import Person
from encounters.refusals import NotAllowed, Refused
from encounters.table.locking import LockedTable
from encounters.table.viewers import Viewer

from .acting import acting

MOST_LISTED = 5  # by one host at once


def choose(viewer: Viewer, **choices: bool) -> None:
    """Set any of `CHOICES`."""
    with acting(viewer) as table:
        require_host(table)
        encounter = table.encounter
        if encounter.system.starts_by_challenge and len(table.seats) == 2 == encounter.most_seats:
            raise Refused("This challenge has its taker already.")
        was_listed = encounter.is_listed
        for name in choices.keys() & CHOICES:
            setattr(encounter, name, choices[name])
        if not encounter.approves_takers and encounter.takers.waiting().exists():
            raise Refused("Answer those who have asked for a seat first.")
        check(encounter)
        if encounter.is_listed and not was_listed:
            require_may_list(encounter, table.viewer.person)
        table.rewrite()


def check(encounter: Encounter) -> None:
    if encounter.invited_id and any(getattr(encounter, name) for name in CHOICES):
        raise Refused(
            f"This challenge is for {encounter.invited} alone. "
            "Name no opponent if you want to choose who may take it."
        )
    if encounter.is_standing and (encounter.is_melee or not encounter.system.starts_by_challenge):
        raise Refused("Only a challenge of two seats can stand.")


def require_may_list(encounter: Encounter, host: Person) -> None:
    if host.user is None:
        raise NotAllowed("Sign in to put a table on the board.")
    if encounter.widest:
        raise NotAllowed("The site's operator keeps this table off the board.")
    listed = Encounter.objects.filter(is_listed=True, status=Status.OPEN).defer("fight")
    theirs = listed.filter(seats__user=host.user).union(listed.filter(gm=host.user))
    if sum(Viewer(each, host).picks_takers for each in theirs) >= MOST_LISTED:
        raise Refused(f"You can have {MOST_LISTED} tables on the board. Take one off it first.")


def require_host(table: LockedTable) -> None:
    if not table.viewer.picks_takers:
        raise NotAllowed("Only the host can do that.")
    table.require_open()
