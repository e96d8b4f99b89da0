"""A player's entries and an organiser's rulings, for "download my data"."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver
from msgspec import json

from encounters.belongings import gathering
from encounters.people import User

from .models import Entrant, Note, Tournament


@receiver(gathering)
def _gather(user: User, **kwargs: Any) -> list[tuple[str, list[bytes]]]:
    entries = Entrant.objects.filter(user=user).select_related("tournament__group").order_by("pk")
    run = Tournament.objects.filter(organiser=user).order_by("pk")
    notes = Note.objects.filter(by=user).order_by("pk")
    held = {
        "entered": list(map(_entry, entries)),
        "organised": list(run.values("name", "code", "notes", "ruleset", "format", "options")),
        "logged": list(notes.values("text", "reason", "created_at", code=F("tournament__code"))),
    }
    return [("tournaments.json", [json.format(json.encode(held))])] if any(held.values()) else []


def _entry(entrant: Entrant) -> dict[str, Any]:
    tournament = entrant.tournament
    return {
        "tournament": tournament.name,
        "code": tournament.code,
        "group": tournament.group.name,
        "character": entrant.name,
        "sheet": entrant.sheet,
        "seed": entrant.seed or None,
        "withdrew": entrant.has_withdrawn,
        "champion": tournament.champion_id == entrant.pk,
    }
