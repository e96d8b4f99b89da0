"""Telling players and GMs about sheets."""

from encounters.messaging.news import tell_of
from encounters.models import Status
from encounters.models.notifications import Notification
from encounters.people import User
from encounters.table.vetting import unfit_seats

from .models import Standard, Submission


def tell_owner(submission: Submission, text: str) -> None:
    about, path = submission.standard.group.name, submission.get_absolute_url()
    tell_of([submission.character.owner_id], text, about=about, path=path)


def tell_gms(submission: Submission, text: str) -> None:
    """One unread line for each system is enough to bring a GM to its list."""
    group, path = submission.standard.group, f"{submission.standard.get_absolute_url()}#submitted"
    gms = group.memberships.filter(is_gm=True).exclude(pk=submission.member_id)
    gms = gms.exclude(user__in=Notification.objects.filter(path=path, is_read=False).values("user"))
    tell_of(gms.values_list("user", flat=True), text, about=group.name, path=path)


def tell_members(standard: Standard, gm: User) -> None:
    group, name = standard.group, standard.system.name
    if not standard.is_in_force:
        text = f"Any {name} sheet may play at the group's rated tables again."
    elif standard.needs_approval:
        text = f"The rules for {name} sheets have changed. Rated tables take only approved ones."
    else:
        text = f"The caps on {name} sheets at rated tables have changed."
    members = group.members.exclude(pk=gm.pk).values_list("pk", flat=True)
    tell_of(members, text, about=group.name, path=standard.get_absolute_url())


def tell_those_held_up(standard: Standard, submission: Submission | None = None) -> None:
    """Players who had sat down already, at a table that now can't begin."""
    tables = standard.group.encounters.filter(status=Status.OPEN, ruleset=standard.ruleset)
    if submission:
        tables = tables.filter(seats__character=submission.character_id)
    for table in tables:
        seats = list(table.seats.select_related("character"))
        if whys := unfit_seats(table, seats):
            text = f"This can't begin yet. {' '.join(whys.values())}"
            players = [seat.user_id for seat in seats]
            tell_of(players, text, about=table.title, path=table.get_absolute_url())
