"""A hunt's monsters and prepared interrupts, as rows of its form."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from encounters.forms.monsters import MonsterMenu
from encounters.forms.widgets import Lines, LongSelect
from encounters.models import MOST_SEATS
from encounters.models.fields import NAME_LENGTH
from encounters.models.hunts import (
    HUNT,
    MOST_INTERRUPTS,
    FromBestiary,
    Hunt,
    Monster,
    PreparedInterrupt,
    Quarry,
)
from encounters.names import free_name
from encounters.people import User
from encounters.table.known_rules import KnownRules
from rulesets.engine.contract import Illegal, read
from rulesets.forms.counts import Count
from rulesets.systems.hunt import HuntOptions
from rulesets.systems.hunt.harm import check_carried
from rulesets.systems.hunt.names import label

KEPT = "kept"


@dataclass
class Lineup(MonsterMenu):
    """What the rows of one form share."""

    user: User
    hunters: list[str]
    newcomers: list[str]  # as last saved
    quarries: list[str] = field(default_factory=list)  # filled in once those rows are clean
    # It has its new terms by the time that rows are cleaned.
    hunt: Hunt = field(default_factory=lambda: Hunt(ruleset=HUNT))

    def __post_init__(self) -> None:
        self.system = self.hunt.system
        usable = Monster.objects.usable_by(self.user).filter(ruleset=self.system.key)
        super().__init__(usable, self.system)

    @property
    def options(self) -> HuntOptions:
        return read(self.hunt.options, HuntOptions)

    @cached_property
    def debuffs(self) -> list[str]:
        """Any that the GM knows, since the rules may be changing in the same form."""
        known = KnownRules(self.user, self.system).names["debuffs"]
        return list(dict.fromkeys([*self.options.debuffs, *known]))


class RowForm(forms.ModelForm[Any]):
    """A row keeps its own copy of a monster, whose original may not be this GM's to see."""

    pick = forms.ChoiceField(label="Monster", widget=LongSelect)

    def __init__(self, *args: Any, lineup: Lineup, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lineup, pick = lineup, self.fields["pick"]
        assert isinstance(pick, forms.ChoiceField)
        kept = [(KEPT, self.instance.species)] if self.instance.sheet else []
        pick.choices = [("", "Choose…" if pick.required else "None"), *kept, *lineup.choices]
        pick.initial = KEPT if kept else ""
        foe = lineup.system.nouns.foe
        self.fields["name"].widget.attrs |= {"placeholder": f"The {foe}'s own", "dir": "auto"}
        pick.label = foe.capitalize() if pick.required else f"Bring in a {foe}"

    def clean(self) -> dict[str, Any]:
        data, key = self.cleaned_data, self.cleaned_data.get("pick", KEPT)
        if key != KEPT:
            row: FromBestiary = self.instance
            if not key or ("name" not in self.changed_data and row.name.startswith(row.species)):
                data["name"] = ""
            row.take_after(self.lineup.monsters[key] if key else Monster())
        return data

    def amend(self, name: str, value: str) -> None:
        """Set a field that depends on other rows, and have this one saved for it."""
        if getattr(self.instance, name) != value:
            setattr(self.instance, name, value)
            self.changed_data.append(name)


class Rows(forms.BaseInlineFormSet[Any, Any, Any]):
    @property
    def lineup(self) -> Lineup:
        lineup: Lineup = self.form_kwargs["lineup"]
        return lineup

    @property
    def rows_in_use(self) -> int:
        """How many of the blank rows must be open, to show all that was typed in them."""
        used = (number for number, form in enumerate(self.extra_forms, 1) if form.has_changed())
        return max(used, default=0)

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        form.fields["id"].queryset = self.get_queryset()
        form.fields["id"].error_messages["invalid_choice"] = (
            "Another GM has removed this row. Tick its Remove, and save again."
        )
        if "DELETE" in form.fields:
            form.fields["DELETE"].label = "Remove"

    def filled(self) -> list[RowForm]:
        return [f for f in self.forms if f.cleaned_data and not f.cleaned_data.get("DELETE")]

    def give_names(self, taken: list[str]) -> list[str]:
        """Two Imps become Imp and Imp 2."""
        names: list[str] = []
        for form in self.filled():
            if form.instance.sheet:
                wish, others = form.instance.name or form.instance.species, taken + names
                name = free_name(wish, others)
                names.append(name if name == wish else free_name(wish[:NAME_LENGTH], others))
                form.amend("name", names[-1])
        return names


class QuarryForm(RowForm):
    field_order = ["pick"]

    class Meta:
        fields = ["name", "hp"]
        field_classes = {"hp": Count}
        widgets = {"hp": forms.NumberInput({"placeholder": "By party size"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.lineup.system.foe_hp_field:
            del self.fields["hp"]
        elif self.lineup.system.key != HUNT:
            self.fields["hp"].widget.attrs["placeholder"] = "As on its sheet"


class QuarryRows(Rows):
    def clean(self) -> None:
        lineup, (fight, player, foe) = self.lineup, self.lineup.system.nouns
        lineup.quarries = self.give_names(lineup.hunters + lineup.newcomers)
        if not lineup.quarries and not any(self.errors):
            raise ValidationError(f"A {fight} needs at least one {foe}.")
        if (taken := len(lineup.hunters)) + len(lineup.quarries) > MOST_SEATS:
            raise ValidationError(
                f"A table holds {MOST_SEATS} seats, and {player}s have {taken} of them."
            )


class InterruptForm(RowForm):
    pick = forms.ChoiceField(label="Bring in a monster", required=False, widget=LongSelect)
    debuff = forms.ChoiceField(label="Carrying", required=False)

    field_order = ["announcement", "round", "below", "subject", "pick", "name"]

    class Meta:
        fields = [
            *("announcement", "round", "below", "subject", "name"),
            *("roll_bonus", "damage_bonus", "attack", "debuff"),
        ]
        field_classes = dict.fromkeys(["round", "roll_bonus", "damage_bonus"], Count)
        widgets = {
            "announcement": Lines(rows=2),
            "subject": forms.TextInput({"placeholder": "The first", "dir": "auto"}),
        }
        help_texts = {"subject": "By name: whose HP is watched, and who gains a bonus or attacks."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.lineup.system.key != HUNT:
            for name in "roll_bonus", "damage_bonus", "attack", "debuff":
                del self.fields[name]
            subject = self.fields["subject"]
            subject.label = f"Which {self.lineup.system.nouns.foe}"
            subject.help_text = "By name: whose HP is watched."
            return
        debuff = self.fields["debuff"]
        assert isinstance(debuff, forms.ChoiceField)
        debuff.choices = [("", "No debuff"), *((name, label(name)) for name in self.lineup.debuffs)]
        for name in "roll_bonus", "damage_bonus":
            self.fields[name].widget.attrs["placeholder"] = "Unchanged"

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if not self.errors and (data["round"] is None) == (data["below"] is None):
            self.add_error("round", "Give either a round or a share of HP.")
        if (debuff := data.get("debuff")) and not data.get("attack"):
            self.add_error("debuff", "Choose the attack that carries it.")
        elif debuff:
            is_aoe = data["attack"] == PreparedInterrupt.Attack.AOE
            try:
                check_carried(debuff, is_aoe, self.lineup.options)
            except Illegal as error:
                self.add_error("debuff", str(error))
        return data


class InterruptRows(Rows):
    def clean(self) -> None:
        lineup = self.lineup
        monsters = lineup.quarries + self.give_names(lineup.hunters + lineup.quarries)
        spellings = {name.casefold(): name for name in monsters}
        for form in self.filled():
            if not (subject := form.instance.subject):
                continue
            if name := spellings.get(subject.casefold()):
                form.amend("subject", name)
            elif lineup.quarries:
                fight = lineup.system.nouns.fight
                form.add_error("subject", f"Name one of this {fight}'s: {', '.join(monsters)}.")
        if lineup.quarries and not any(self.errors):
            self._check_timing()

    def _check_timing(self) -> None:
        """An interrupt needs the monster that it is about to have come in."""
        rows = self.filled()
        arrivals = _arrivals(self.lineup.quarries, [form.instance for form in rows])
        for place, form in enumerate(rows):
            row: PreparedInterrupt = form.instance
            if not row.subject or (row.round and not row.uses_subject):
                continue
            if row.subject not in arrivals:
                why = f"This can never fire: it waits for {row.subject}, whom nothing can bring in."
                form.add_error("subject", why)
            elif row.round and (arrival := arrivals[row.subject]) > (row.round, place):
                why = f"{row.subject} comes in only after this fires, in round {arrival[0]}."
                form.add_error("subject", why)


def _arrivals(
    quarries: list[str], interrupts: list[PreparedInterrupt]
) -> dict[str, tuple[int, int]]:
    """For each monster that can come in, its earliest round and its interrupt's place."""
    arrivals = dict.fromkeys(quarries, (0, 0))
    for _ in interrupts:  # One may wait on another's monster, in a chain as long as the list.
        for place, row in enumerate(interrupts):
            if row.sheet and row.round:
                arrivals[row.name] = row.round, place
            elif row.sheet and (watched := arrivals.get(row.subject or quarries[0])):
                arrivals[row.name] = watched
    return arrivals


class Inline(admin.StackedInline[Any, Any]):
    """Whoever may change the hunt may change its rows."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    has_view_permission = has_change_permission = has_delete_permission = has_add_permission

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        return db_field.formfield(**kwargs)

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        limits = {"validate_max": True, "absolute_max": 2 * (self.max_num or 0)}
        kwargs["can_delete_extra"] = False
        return super().get_formset(request, obj, **kwargs | limits)


class Quarries(Inline):
    model, form, formset = Quarry, QuarryForm, QuarryRows
    extra, max_num = 6, MOST_SEATS - 1


class Interrupts(Inline):
    model, form, formset = PreparedInterrupt, InterruptForm, InterruptRows
    extra, max_num = 4, MOST_INTERRUPTS
