"""A GM starts a season, and can take that back."""

from encounters.actions.groups import as_gm
from encounters.messaging.news import tell_of
from encounters.models import Group
from encounters.people import User
from encounters.refusals import Refused, Stale
from ladders.seasons import spans

MOST_SEASONS = 200


def start(user: User, group: Group, number: int, name: str = "") -> None:
    """`number` is the one that the form offered, so a stale page can't end another season."""
    with as_gm(user, group):
        current = spans(group)[-1]
        if number != current.number + 1:
            raise Stale(f"{current.name} is being played. Look at it, and then try again.")
        if number > MOST_SEASONS:
            raise Refused(f"A group can have {MOST_SEASONS} seasons.")
        season = group.seasons.create(number=number, name=name)
        _tell_members(user, group, f"{current.name} is over. {season} begins, with fresh ratings.")


def take_back(user: User, group: Group, number: int) -> None:
    """Its fights join those of the season before."""
    with as_gm(user, group):
        season = group.seasons.last()
        if season is None or season.number != number:
            raise Stale("Only the season that is being played can be taken back.")
        season.delete()
        _tell_members(user, group, f"{season} is taken back, and {spans(group)[-1].name} goes on.")


def _tell_members(user: User, group: Group, text: str) -> None:
    members = group.members.exclude(pk=user.pk).values_list("pk", flat=True)
    tell_of(members, text, about=group.name, path=group.get_absolute_url())
