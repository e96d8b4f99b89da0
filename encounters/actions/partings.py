"""What becomes of a group's tables when somebody leaves it or is removed.

Fights that have begun go on, and count as they did. Nothing new begins in the group's name.
"""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from encounters.models import Group, Status, Visibility
from encounters.people import Person, User
from encounters.table.locking import LockedTable
from encounters.table.seating import require_welcome
from encounters.table.viewers import Viewer

from .acting import acting, result_changed
from .co_gms import dismiss
from .lapses import call_off_challenges, lapse_requests, show_out
from .sharing import set_visibility


def part(user: User, group: Group) -> None:
    """The caller has checked who is asking."""
    theirs = group.encounters.filter(Q(invited=user) | Q(gm=user) | Q(seats__user=user))
    call_off_challenges(theirs, "somebody in it is no longer in the group", seats=user.seats.all())
    for hunt in group.encounters.filter(status=Status.OPEN, gm=user).order_by("pk"):
        with acting(Viewer(hunt)) as table:
            if table.encounter.is_open:
                _take_out_of_group(table)
    lobbies = group.encounters.filter(status=Status.OPEN, seats__character__owner=user)
    for hunt in lobbies.distinct().order_by("pk"):
        with acting(Viewer(hunt)) as table:
            for seat in [s for s in table.seats if s.is_run_for(Person(user)) and not s.in_fight]:
                show_out(table, seat, f"{seat} loses their seat, as their player leaves the group.")


def expel(user: User, group: Group) -> None:
    """Unlike somebody who leaves, they stop being a co-GM, and lose any seat not in a fight."""
    group.removed.add(user)
    lapse_requests(user.takers.filter(encounter__group=group), "you are no longer in the group")
    live = group.encounters.filter(status__in=[Status.OPEN, Status.RUNNING])
    for encounter in live.filter(co_gms=user).order_by("pk"):
        with acting(Viewer(encounter)) as table:
            dismiss(table, user)
    waiting = live.filter(seats__user=user, seats__in_fight=False)
    for encounter in waiting.distinct().order_by("pk"):
        with acting(Viewer(encounter)) as table:
            for seat in [s for s in table.seats if s.user_id == user.pk and not s.in_fight]:
                show_out(table, seat, f"{seat} loses their seat, on being removed from the group.")


def _take_out_of_group(table: LockedTable) -> None:
    table.encounter.group = None
    if table.encounter.visibility == Visibility.GROUP:
        set_visibility(table, Visibility.PRIVATE)
    table.notice(f"This {table.encounter.system.nouns.fight} leaves its group, along with its GM.")
    table.rewrite()


@receiver(result_changed)
def _guard_records(table: LockedTable, **kwargs: Any) -> None:
    """A GM or referee who has been removed can't undo a result that the group has counted."""
    if table.encounter.counts_in_group and any(e.kind == "undone" for e in table.entries):
        require_welcome(table.encounter, table.viewer.person.user)
