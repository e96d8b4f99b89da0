"""Bringing a monster or a foe into a fight that has begun."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from encounters.models.fields import NAME_LENGTH, validate_one_line
from encounters.models.hunts import HUNT, Monster
from encounters.table.viewers import Viewer

from .console import ConsoleForm, reason_field
from .monsters import MonsterMenu


class MonsterForm(ConsoleForm):
    key = "add_monster"
    title = "Add monster"
    help = "Bring in a monster, which acts from the next round. Its HP fits today's party."

    monster = forms.ChoiceField()
    name = forms.CharField(
        label="Name at the table",
        help_text="Leave it empty for the monster's own.",
        max_length=NAME_LENGTH,
        required=False,
        validators=[validate_one_line],
    )
    reason = reason_field(required=False)

    def __init__(self, viewer: Viewer, data: QueryDict | None = None) -> None:
        super().__init__(data)
        assert viewer.person.user
        system, field = viewer.encounter.system, self.fields["monster"]
        usable = Monster.objects.usable_by(viewer.person.user).filter(ruleset=system.key)
        menu = MonsterMenu(usable.only("name", "sheet"), system)
        if system.key != HUNT:
            foe = system.nouns.foe
            self.title, self.help = f"Add {foe}", f"Bring in a {foe}, which goes last in the order."
            field.label = foe.capitalize()
            self.fields["name"].help_text = f"Leave it empty for the {foe}'s own."
        assert isinstance(field, forms.ChoiceField)
        self.monsters, field.choices = menu.monsters, menu.choices
        self.keep_typing()

    @property
    def newcomer(self) -> tuple[str, dict[str, Any]]:
        """Its name and its sheet."""
        data = self.require_valid()
        monster = self.monsters[data["monster"]]
        return data["name"] or monster.name, monster.sheet


def added_with_notes(viewer: Viewer) -> list[Monster]:
    """The bestiary's monsters that came in under their own names, or as "Imp 2"."""
    added = {seat.name for seat in viewer.seats if seat.sheet is None}
    if not added or not viewer.person.user:
        return []
    names = added | {re.sub(r" [0-9]+$", "", name) for name in added}
    usable = Monster.objects.usable_by(viewer.person.user)
    return list(usable.filter(ruleset=viewer.encounter.ruleset, name__in=names).exclude(notes=""))
