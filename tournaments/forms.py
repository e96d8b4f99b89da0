from typing import Any

from django import forms
from django.utils.text import capfirst

from encounters.forms.fighters import FighterField
from encounters.forms.widgets import Lines
from encounters.models.fields import validate_one_line
from encounters.people import User

from .actions.organising import NEVER_FROZEN, SEEDINGS
from .draw import Draw
from .formats import FORMATS, Result
from .models import MOST_ENTRANTS, REASON_LENGTH, Entrant, Pairing, Tournament

MOST_ROUNDS = 15


class TournamentForm(forms.ModelForm[Tournament]):
    format = forms.ChoiceField(
        choices={key: f"{each.name}. {each.blurb}" for key, each in FORMATS.items()},
        widget=forms.RadioSelect,
    )
    rounds = forms.IntegerField(
        label="Rounds of a Swiss",
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
        help_text="Left empty, it is enough to leave one unbeaten: 3 for 8 entrants, 4 for 16.",
    )

    class Meta:
        model = Tournament
        fields = [
            *("name", "format", "best_of", "round_length", "is_public", "notes"),
            *("rounds", "time_limit", "waits_for_scenes", "is_refereed"),
        ]
        widgets = {"notes": Lines(rows=3)}
        labels = {
            "best_of": "Each match",
            "round_length": "Deadline for each round",
            "is_public": "Anyone can follow it and read its logs",
            "time_limit": "Time for each move",
            "waits_for_scenes": "Wait for scenes",
            "is_refereed": "The organiser referees its tables",
        }
        help_texts = {
            "round_length": "For play by post. It runs from when a match opens.",
            "is_public": "Otherwise only the group's members can.",
            "notes": "When it starts, and what is at stake, in up to 2,000 characters of Markdown.",
            "is_refereed": "But not their own. A referee can undo, and hears of each result.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.is_open:
            self.fields = {name: self.fields[name] for name in NEVER_FROZEN}


class EntryForm(forms.Form):
    character = FighterField(label="Who fights for you?")

    def __init__(self, *args: Any, user: User, draw: Draw, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["character"]
        assert isinstance(field, FighterField)
        field.offer(user, draw.tournament.system, with_npcs=False)
        # Their newest, or else a starter whom nobody has entered.
        taken, offered = {entrant.name for entrant in draw.entrants}, field.characters
        field.initial = max(
            offered,
            key=lambda key: (offered[key].pk or 0, offered[key].name not in taken),
            default=None,
        )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=REASON_LENGTH,
        validators=[validate_one_line],
        help_text="The players are told, and it goes in the tournament's log.",
    )


class EntrantForm(ReasonForm):
    """An action says when it needs the reason."""

    entrant = forms.IntegerField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].required = False


class StartForm(forms.Form):
    seeding = forms.ChoiceField(choices=SEEDINGS, initial="rating", widget=forms.RadioSelect)

    def __init__(self, *args: Any, entrants: list[Entrant], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for number, entrant in enumerate(entrants, 1):
            self.fields[f"seed-{entrant.pk}"] = forms.FloatField(
                label=entrant.name,
                initial=number,
                min_value=0,
                max_value=MOST_ENTRANTS,
                required=False,
            )

    @property
    def seeds(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "seeding"]

    @property
    def by_hand(self) -> dict[int, float]:
        typed = {field.name: self.cleaned_data[field.name] for field in self.seeds}
        return {int(name.removeprefix("seed-")): n for name, n in typed.items() if n is not None}


class RulingForm(ReasonForm):
    ruling = forms.ChoiceField(label="What is to happen?", widget=forms.RadioSelect)
    voids = forms.BooleanField(
        label="Void the matches that followed, even those that have begun",
        help_text="Their fights leave the ladder. Matches that haven't begun are always redrawn.",
        required=False,
    )

    field_order = ["ruling", "reason"]

    def __init__(self, *args: Any, draw: Draw, pairing: Pairing, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.results = {str(seed): Result(seed) for seed in pairing.sides}
        if not draw.tournament.plan.is_bracket:
            self.results["draw"] = Result(is_draw=True)
        self.results["forfeit"] = Result()
        choices = {
            key: capfirst(draw.verdict(result))
            for key, result in self.results.items()
            if not result.is_like(pairing.result)
        }
        choices["replay"] = "It is played again, from the start"
        if pairing.due_at:
            choices["time"] = f"They have {draw.tournament.get_round_length_display()} more"
        field = self.fields["ruling"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices.items())
        if not pairing.result:
            del self.fields["voids"]
