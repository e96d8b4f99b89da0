from typing import Any

from django import forms

from encounters.people import User
from rulesets.engine.runner import AnySystem
from rulesets.lab.bots import LABELS, LEVELS

from .fighters import fighters, label

BOT_CHOICES = LABELS


class SparringForm(forms.Form):
    """Whatever is left out gets its default, so that one button can start a duel."""

    character = forms.ChoiceField(label="Who fights for you?", required=False)
    rival = forms.ChoiceField(label="Who fights for the bot?", required=False)
    bot = forms.ChoiceField(choices=BOT_CHOICES, required=False)

    def __init__(self, *args: Any, user: User | None, system: AnySystem, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fighters = fighters(user, system)
        own = (key for key, fighter in self.fighters.items() if fighter.pk)
        first = next(own, f"starter:{system.trial_starter}")
        starters = (key for key, each in self.fighters.items() if key != first and not each.pk)
        self.defaults = {"character": first, "rival": next(starters, first), "bot": LEVELS[0]}
        self.initial = self.defaults | dict(self.initial)
        # An older form or link can name the others.
        self.fields["bot"].widget = forms.RadioSelect(choices=[(b, LABELS[b]) for b in LEVELS])
        for name in "character", "rival":
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [(key, label(character)) for key, character in self.fighters.items()]

    def clean(self) -> dict[str, Any]:
        data = {name: self.cleaned_data.get(name) or self.defaults[name] for name in self.fields}
        return data | {name: self.fighters[data[name]] for name in ("character", "rival")}
