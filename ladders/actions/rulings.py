"""A GM's rulings on results."""

from encounters.actions.groups import as_gm
from encounters.messaging.news import tell_of
from encounters.models import Encounter, Group
from encounters.people import User
from encounters.refusals import Stale
from ladders.models import Bout, Title
from ladders.reigns import watch


def overrule(encounter: Encounter, winner: str | None, *, by: User | None, reason: str) -> None:
    """Have the ladder count a win for this seat, a draw for "", or nothing for None.

    The caller has checked who is asking, and tells the players.
    """
    ruling = {} if winner is None else {"is_overruled": True, "winner": winner}
    _rule(encounter, is_void=winner is None, ruled_by=by, reason=reason, **ruling)


def set_void(user: User, group: Group, table: int, *, is_void: bool, reason: str) -> Bout:
    with as_gm(user, group):
        bouts = Bout.objects.filter(encounter=table, encounter__group=group)
        bout = bouts.exclude(ended_at=None).first()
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


def _rule(encounter: Encounter, **ruling: object) -> None:
    if Bout.objects.filter(encounter=encounter).exists():
        watch(Title.objects.filter(matches__encounter=encounter).first())
        Bout.objects.update_or_create(encounter=encounter, defaults=ruling)
