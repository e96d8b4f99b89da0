"""The composer's “who is speaking”, and the form for a free roll."""

import re

from django import forms

from encounters.models.posts import Voice
from encounters.table.viewers import Viewer


def speakers(viewer: Viewer) -> list[tuple[str, str]]:
    """The values and labels on offer, the likeliest first."""
    narrator = [(Voice.NARRATOR.value, "Narrator")] if viewer.is_gm else []
    seats = [(str(seat.pk), seat.name) for seat in viewer.own_seats]
    return [*narrator, *seats, (Voice.OOC.value, "Out of character")]


def read_speaker(value: str) -> tuple[str, int | None]:
    """A voice, and the seat if there is one. The action decides whether it is theirs."""
    return (Voice.CHARACTER, int(value)) if re.fullmatch(r"[0-9]{1,18}", value) else (value, None)


class RollForm(forms.Form):
    roll = forms.CharField(max_length=300)
    in_secret = forms.BooleanField(required=False)
