"""A player's submissions, for "download my data"."""

from typing import Any

from django.dispatch import receiver
from msgspec import json

from encounters.belongings import gathering
from encounters.people import User

from .models import Submission


@receiver(gathering)
def _gather(user: User, **kwargs: Any) -> list[tuple[str, list[bytes]]]:
    own = Submission.objects.filter(member__user=user).order_by("pk")
    held = [
        {
            "group": each.standard.group.name,
            "character": each.character.name,
            "state": each.state,
            "approved_sheet": each.approved,
            "note": each.note,
        }
        for each in own.select_related("standard__group", "character")
    ]
    return [("approvals.json", [json.format(json.encode(held))])] if held else []
