"""What a campaign does as its tables begin, end, are undone, and have their seats claimed."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from campaigns import party
from campaigns.models import Chapter
from encounters.actions.acting import result_changed
from encounters.actions.claims import claimed
from encounters.models import Holder, Seat
from encounters.refusals import Refused
from encounters.table.arrivals import arriving
from encounters.table.locking import LockedTable
from rulesets.engine.contract import Carried

from . import attendance, awards, members
from .locking import lock, redraw_latest


def _chapter_at(table: LockedTable) -> Chapter | None:
    """With its campaign locked."""
    if table.encounter.system.is_refereed:
        return None
    if chapter := Chapter.objects.at(table.encounter):
        chapter.campaign = lock(chapter.campaign)
    return chapter


@receiver(arriving)
def _welcome(table: LockedTable, seats: Sequence[Seat], **kwargs: Any) -> dict[str, Carried]:
    encounter = table.encounter
    if (chapter := _chapter_at(table)) is None:
        Chapter.objects.filter(encounter=encounter).delete()  # Its lobby left the group.
        return {}
    chapters = chapter.campaign.chapters_in_order()
    for other in chapters:
        if other != chapter and other.encounter.is_running:
            raise Refused(f"{other} of {chapter.campaign} is still being played. End it first.")
    arrivals = attendance.take(chapter, encounter, seats)
    carried = party.brought(chapter.campaign, chapters, arrivals.values())
    return {seat.name: carried[m.pk] for seat, m in arrivals.items() if m.pk in carried}


@receiver(result_changed)
def _follow_result(table: LockedTable, **kwargs: Any) -> None:
    if (chapter := _chapter_at(table)) is None:
        return
    if any(entry.kind == "undone" for entry in table.entries):
        for later in chapter.campaign.chapters_in_order()[chapter.number :]:
            if not later.encounter.is_open:
                raise Refused(
                    f"{later} of {chapter.campaign} has begun from this ending, so it can't be "
                    "undone. You can still edit its awards on the campaign's page."
                )
        chapter.attendance.update(left_with=None)
        awards.take_back(table.viewer.person.user, chapter)
    if table.encounter.result:
        attendance.see_off(chapter, table.encounter, table.progress.state)
    redraw_latest(chapter.campaign, but=table.encounter)


@receiver(claimed)
def _follow_claim(table: LockedTable, **kwargs: Any) -> None:
    if (chapter := _chapter_at(table)) is None:
        return
    person, everyone = table.viewer.person, chapter.campaign.party
    everyone.filter(guest_key=person.guest_key).update(
        holder=Holder.ACCOUNT, user=person.user, guest_key=""
    )
    characters = {seat.pk: seat.character_id for seat in table.seats if seat.belongs_to(person)}
    theirs = chapter.attendance.filter(member__user=person.user, member__character=None)
    for row in theirs.select_related("member"):
        if character_id := characters.get(row.seat_id):
            same = Q(character=character_id) | Q(user=person.user, name__iexact=row.member.name)
            if twin := everyone.filter(same).exclude(character=None).first():
                members.fold(row.member, into=twin)
            else:
                everyone.filter(pk=row.member_id).update(character=character_id)
