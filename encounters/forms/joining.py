"""Joining a GM's table whose system has a sheet to fill in, where a hunt has roles to pick."""

from collections.abc import Mapping
from typing import Any

from django import forms

from encounters.models import Character
from encounters.models.followers import version_behind
from encounters.people import User
from rulesets.engine.contract.shapes import plain
from rulesets.engine.runner import AnySystem
from rulesets.forms import StructForm, describe

from .fighters import able_fighters, label
from .lobby import NEW, name_field


def summary(system: AnySystem, sheet: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}: {value}" for name, value in describe(system.read_sheet(sheet)))


class SheetJoinForm(forms.Form):
    """A guest fills in a sheet. An account may instead bring a character, or take a starter."""

    def __init__(
        self, data: Mapping[str, Any] | None, *, user: User | None, system: AnySystem
    ) -> None:
        super().__init__(data)
        self.user, self.system = user, system
        self.sheet = StructForm(system.sheet_type, data, prefix="sheet")
        self.fields["name"] = name_field(
            label=f"Your {system.nouns.player}'s name", required=user is None
        )
        self.characters = able_fighters(user, system, with_npcs=False) if user else {}
        if user:
            choices = [
                (key, " · ".join(filter(None, [label(each), summary(system, each.sheet)])))
                for key, each in self.characters.items()
            ]
            has_own = any(each.pk for each in self.characters.values())
            self.fields["character"] = forms.ChoiceField(
                choices=[*choices, (NEW, "Someone new")], initial=choices[0][0] if has_own else NEW
            )
            # The browser mustn't insist on a sheet that is hidden.
            self.sheet.use_required_attribute = False

    def clean(self) -> None:
        if self.user and self.cleaned_data.get("character") != NEW:
            return
        if self.cleaned_data.get("name") == "":
            self.add_error("name", f"Give your {self.system.nouns.player} a name.")
        if not self.sheet.is_valid():
            self.add_error(None, "The sheet needs mending.")

    def hunter(self) -> tuple[str, dict[str, Any], Character | None]:
        if character := self.characters.get(self.cleaned_data.get("character", NEW)):
            return character.name, character.sheet, character
        name, sheet = self.cleaned_data["name"], self.sheet.value
        if self.user is None:
            return name, sheet, None
        new = Character(owner=self.user, name=name, ruleset=self.system.key, sheet=sheet)
        new.left_at = version_behind(self.system)
        return name, sheet, new


class AddStarterForm(forms.Form):
    """A seat that the GM or a bot plays, with a starter's sheet."""

    name = name_field(required=False)

    def __init__(
        self, data: Mapping[str, Any], *, system: AnySystem, seated: Mapping[str, Any]
    ) -> None:
        """`seated` has the sheets of those already at the table, by name."""
        super().__init__(data)
        self.system, self.seated = system, seated
        choices = [(name, name) for name in system.starters]
        self.fields["starter"] = forms.ChoiceField(choices=choices, required=False)

    def clean_starter(self) -> str:
        """Left blank, it is the one whom the party has fewest of."""
        starters, sheets = self.system.starters, list(self.seated.values())
        rarest = min(starters, key=lambda name: (sheets.count(starters[name]), name in self.seated))
        return self.cleaned_data["starter"] or rarest

    def hunter(self) -> tuple[str, dict[str, Any]]:
        starter = self.cleaned_data["starter"]
        return self.cleaned_data["name"] or starter, plain(self.system.starters[starter])
