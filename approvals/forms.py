from typing import Any

from django import forms

from encounters.forms.fighters import FighterField
from encounters.forms.widgets import Lines
from encounters.people import User
from rulesets.engine.runner import AnySystem

from .caps import Caps
from .measures import Measure, measures
from .models import NOTE_LENGTH, Standard

LARGEST = 1_000_000
DEAREST = 1000


class StandardForm(forms.Form):
    """Its other fields follow from the system's sheet."""

    needs_approval = forms.BooleanField(
        label="A GM must approve each sheet",
        help_text="And again whenever its numbers change.",
        required=False,
    )
    trusts_starters = forms.BooleanField(
        label="Unchanged starters need no approval",
        help_text="So that a newcomer can play at once. The caps still hold.",
        required=False,
    )
    budget = forms.IntegerField(
        label="Budget of points",
        help_text="The most that a sheet may cost. Only numbers with a cost count towards it.",
        required=False,
        min_value=0,
        max_value=LARGEST,
    )

    def __init__(self, data: Any, standard: Standard) -> None:
        self.system = standard.system
        caps = standard.caps_under(self.system)
        initial = {name: getattr(standard, name) for name in ("needs_approval", "trusts_starters")}
        super().__init__(data, initial=initial | {"budget": caps.budget if caps.costs else None})
        self.numbers = [each for each in measures(self.system) if each.is_number]
        self.choices = [each for each in measures(self.system) if not each.is_number]
        for each in self.numbers:
            self._add_number(each, caps)
        for each in self.choices:
            self.fields[f"barred-{each.key}"] = forms.MultipleChoiceField(
                label=each.label,
                choices=[(value, each.shape.label_of(value)) for value in each.shape.values],
                initial=caps.barred.get(each.key),
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    def _add_number(self, measure: Measure, caps: Caps) -> None:
        kind: Any = forms.FloatField if measure.shape.kind == "float" else forms.IntegerField
        most, least = caps.most.get(measure.key), measure.shape.ge
        self.fields[f"most-{measure.key}"] = kind(
            label=f"{measure.label}: at most",
            initial=None if most is None else f"{most:.15g}",
            min_value=-LARGEST if least is None else least,
            max_value=LARGEST,
            required=False,
        )
        self.fields[f"cost-{measure.key}"] = forms.IntegerField(
            label=f"{measure.label}: cost of a point",
            initial=caps.costs.get(measure.key),
            min_value=0,
            max_value=DEAREST,
            required=False,
        )

    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(m.label, [self[f"most-{m.key}"], self[f"cost-{m.key}"]]) for m in self.numbers]

    def bars(self) -> list[forms.BoundField]:
        return [self[f"barred-{each.key}"] for each in self.choices]

    def clean(self) -> None:
        if self.errors:
            return
        caps = self.caps
        if caps.costs and caps.budget is None:
            self.add_error("budget", "Some numbers have a cost, so give a budget too.")
        elif caps.budget is not None and not caps.costs:
            self.add_error("budget", "Give a cost to each number that counts towards it.")
        for each in self.choices:
            if "." not in each.key and len(caps.barred.get(each.key, ())) == len(each.shape.values):
                self.add_error(f"barred-{each.key}", "Every sheet has one of these, so leave one.")

    @property
    def caps(self) -> Caps:
        data = self.cleaned_data
        most = {each.key: data[f"most-{each.key}"] for each in self.numbers}
        barred = {
            each.key: [v for v in each.shape.values if str(v) in data[f"barred-{each.key}"]]
            for each in self.choices
        }
        return Caps(
            most={key: value for key, value in most.items() if value is not None},
            barred={key: values for key, values in barred.items() if values},
            costs={each.key: n for each in self.numbers if (n := data[f"cost-{each.key}"])},
            budget=data["budget"],
        )


class SubmitForm(forms.Form):
    character = FighterField(label="Character")

    def __init__(self, data: Any, user: User, system: AnySystem) -> None:
        super().__init__(data)
        field = self.fields["character"]
        assert isinstance(field, FighterField)
        field.offer(user, system, with_npcs=False)
        field.error_messages["invalid_choice"] = "They can't fight for you now. Choose another."
        self.characters = field.characters


class NoteForm(forms.Form):
    note = forms.CharField(
        label="A note for its player",
        help_text="Needed to send it back.",
        max_length=NOTE_LENGTH,
        required=False,
        widget=Lines(rows=3),
    )
