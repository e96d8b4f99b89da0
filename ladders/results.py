"""Which finished tables go on a ladder."""

from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from encounters.actions.acting import result_changed
from encounters.models import Holder
from encounters.table.locking import LockedTable

from .models import Bout, Title
from .reigns import watch


@receiver(result_changed)
def _keep(table: LockedTable, **kwargs: Any) -> None:
    encounter, now = table.encounter, timezone.now()
    if not (encounter.group_id and encounter.system.starts_by_challenge):
        return
    title = Title.objects.filter(matches__encounter=encounter).first()
    watch(title)
    if encounter.result and (encounter.counts_in_group or title) and _is_contest(table):
        Bout.objects.update_or_create(encounter_id=encounter.pk, defaults={"ended_at": now})
    else:  # The row stays, so that undoing the ending is no way round a ruling.
        Bout.objects.filter(encounter=encounter).update(ended_at=None, changed_at=now)


def _is_contest(table: LockedTable) -> bool:
    """Every seat is a character, and each is played by a different account."""
    seats = [seat for seat in table.seats if seat.outcome]
    players = {
        seat.user_id or seat.name  # A deleted account has no id.
        for seat in seats
        if seat.holder == Holder.ACCOUNT and (seat.character_id or seat.former_character)
    }
    return len(players) == len(seats) and len({seat.side or seat.name for seat in seats}) > 1
