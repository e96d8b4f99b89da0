"""A GM's rulings on results, and seasons."""

from encounters.actions.groups import as_gm
from encounters.messaging.news import tell_of
from encounters.models import Encounter, Group
from encounters.people import User
from encounters.refusals import Refused, Stale

from .models import Bout
from .seasons import spans

MOST_SEASONS = 200


def overrule(encounter: Encounter, winner: str | None, *, by: User | None, reason: str) -> None:
    """Have the ladder count a win for this seat, a draw for "", or nothing for None.

    The caller has checked who is asking, and tells the players.
    """
    ruling = {} if winner is None else {"is_overruled": True, "winner": winner}
    _rule(encounter, is_void=winner is None, ruled_by=by, reason=reason, **ruling)


def set_void(user: User, group: Group, table: int, *, is_void: bool, reason: str) -> Bout:
    with as_gm(user, group):
        bout = Bout.objects.filter(pk=table, encounter__group=group).exclude(ended_at=None).first()
        if bout is None:
            raise Stale("That fight has no result on the ladder. Its ending may have been undone.")
        if is_void == bout.is_void:
            raise Stale(f"That fight {'is void' if is_void else 'counts'} already.")
        encounter = bout.encounter
        _rule(encounter, is_void=is_void, ruled_by=user, reason=reason)
        done = "is void, and leaves the ladder" if is_void else "counts on the ladder again"
        players = encounter.seats.exclude(user=user).values_list("user", flat=True)
        text, path = f"Your fight {done}: {reason}", encounter.get_absolute_url()
        tell_of(players, text, about=encounter.title, path=path)
    return bout


def start_season(user: User, group: Group, number: int, name: str = "") -> None:
    """`number` is the one that the form offered, so a stale page can't end another season."""
    with as_gm(user, group):
        current = spans(group)[-1]
        if number != current.number + 1:
            raise Stale(f"{current.name} is being played. Look at it, and then try again.")
        if number > MOST_SEASONS:
            raise Refused(f"A group can have {MOST_SEASONS} seasons.")
        season = group.seasons.create(number=number, name=name)
        _tell_members(user, group, f"{current.name} is over. {season} begins, with fresh ratings.")


def take_back_season(user: User, group: Group, number: int) -> None:
    """Its fights join those of the season before."""
    with as_gm(user, group):
        season = group.seasons.last()
        if season is None or season.number != number:
            raise Stale("Only the season that is being played can be taken back.")
        season.delete()
        _tell_members(user, group, f"{season} is taken back, and {spans(group)[-1].name} goes on.")


def _rule(encounter: Encounter, **ruling: object) -> None:
    if Bout.objects.filter(encounter=encounter).exists():
        Bout.objects.update_or_create(encounter=encounter, defaults=ruling)


def _tell_members(user: User, group: Group, text: str) -> None:
    members = group.members.exclude(pk=user.pk).values_list("pk", flat=True)
    tell_of(members, text, about=group.name, path=group.get_absolute_url())
