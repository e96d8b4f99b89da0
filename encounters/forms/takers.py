from typing import Any

from django import forms
from django.forms.models import construct_instance

from encounters.models import Encounter
from encounters.models.takers import CHOICES


class TakersForm(forms.ModelForm[Encounter]):
    """Who may take a challenge or join a lobby."""

    class Meta:
        model = Encounter
        fields = CHOICES
        labels = {
            "is_listed": "List it on the board for everyone",
            "approves_takers": "Ask me to approve each taker",
            "is_standing": "Make it a standing challenge",
            "needs_account": "Seat no guests",
        }
        help_texts = {
            "is_listed": "Anyone can find it and read its terms. It doesn't change who may watch.",
            "approves_takers": "You see their sheet first.",
            "is_standing": "It stays open, and each taker gets a table of their own with you.",
            "needs_account": "Takers must sign in.",
        }

    def __init__(self, *args: Any, can_stand: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not can_stand:
            del self.fields["is_standing"]

    @classmethod
    def at(cls, encounter: Encounter, data: Any = None) -> "TakersForm":
        """It isn't given the table itself, which only an action may change."""
        can_stand = encounter.system.starts_by_challenge and not encounter.is_melee
        initial = {name: getattr(encounter, name) for name in CHOICES}
        return cls(data, initial=initial, can_stand=can_stand)

    def fill(self, encounter: Encounter) -> Encounter:
        """One that isn't saved yet."""
        return construct_instance(self, encounter)

    @property
    def has_ticks(self) -> bool:
        return any(field.value() for field in self)
