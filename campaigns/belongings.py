"""Campaigns in "download my data": all of those that they run, and their own part of the rest."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.utils.text import slugify
from msgspec import json

from encounters.belongings import gathering
from encounters.people import Person, User

from .models import Campaign, PartyMember


@receiver(gathering)
def _files(user: User, **kwargs: Any) -> Iterator[tuple[str, Iterable[bytes]]]:
    own, run = PartyMember.objects.played_by(Person(user)), Campaign.objects.run_by(user)
    for campaign in Campaign.objects.filter(Q(pk__in=run) | Q(pk__in=own.values("campaign"))):
        party = campaign.party if campaign in run else own.filter(campaign=campaign)
        numbers = {chapter.pk: chapter.number for chapter in campaign.chapters_in_order()}
        data = {
            "name": campaign.name,
            "group": campaign.group.name,
            "carries": campaign.carries,
            "party": [_member(m, numbers) for m in party.prefetch_related("awards__history__by")],
        }
        stem = slugify(campaign.name, allow_unicode=True)[:40] or "untitled"
        yield f"campaigns/{stem}-{campaign.code}.json", [json.format(json.encode(data))]


def _member(member: PartyMember, numbers: dict[int, int]) -> dict[str, Any]:
    return {
        "name": member.name,
        "ruleset": member.ruleset,
        "sheet": member.sheet,
        "played_by": member.played_by,
        "is_in_party": member.is_in_party,
        "attendance": [
            {"chapter": numbers.get(row.chapter_id), "left_with": row.left_with}
            for row in member.attendance.counted()
        ],
        "awards": [
            {
                "kind": award.kind,
                "text": award.text,
                "is_held": award.is_held,
                "chapter": numbers.get(award.chapter_id or 0),
                "history": [
                    {"deed": line.deed, "text": line.text, "by": str(line.by or ""), "at": line.at}
                    for line in award.history.all()
                ],
            }
            for award in member.awards.all()
        ],
    }
