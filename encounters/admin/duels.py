"""NPCs and arenas, which a GM takes to the ordinary challenge form."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.functional import SimpleLazyObject

from encounters.actions import characters
from encounters.forms.characters import CharacterForm
from encounters.models.fields import STORED, is_stored
from encounters.models.hunts import Arena, Npc
from encounters.people import account
from encounters.refusals import Refused
from encounters.table.systems import offered_to, require_usable
from rulesets import registry
from rulesets.engine.contract.shapes import shape_of
from rulesets.forms import StructForm
from rulesets.systems.cinematic.options import CinematicOptions

from .base import RulesForm, Section
from .site import panel

MOST_ARENAS = 200  # for one account

DUELS: Any = SimpleLazyObject(
    lambda: {system.key: system for system in registry.offered() if system.is_one_on_one}
)


class NpcForm(RulesForm[Any], CharacterForm):
    ruleset = ""  # of a new NPC; set by `Npcs.get_form`

    def rules_form(self, stored: dict[str, Any]) -> StructForm:
        self.instance.ruleset = self.instance.ruleset or self.ruleset
        self.to_mend = self.instance.bring_forward()
        shape, stored = self.instance.system.sheet_type, self.instance.sheet
        # A system with rules for NPCs has a field for it, which here goes without saying.
        self.marks = {part.key: True for part in shape_of(shape).parts if part.key == "npc"}
        return self.struct_form(shape, stored | self.marks, exclude=self.marks)

    def save(self, commit: bool = True) -> Any:
        self.rules.value |= self.marks
        return super().save(commit)


@admin.register(Npc, site=panel)
class Npcs(Section[Npc]):
    form = NpcForm
    change_list_template = "gm/npcs/list.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Npc]:
        duels = Q(ruleset__in=list(DUELS)) | Q(ruleset__startswith=STORED)
        return super().get_queryset(request).filter(duels, is_npc=True)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        user, key = account(request), request.GET.get("system", "")
        require_usable(user, key)
        if key in DUELS or (is_stored(key) and registry.find(key).is_one_on_one):
            return super().add_view(request, form_url, extra_context)
        duels = [system for system in offered_to(user) if system.is_one_on_one]
        context = self.admin_site.each_context(request) | {"systems": duels}
        return TemplateResponse(request, "gm/npcs/systems.html", context)

    def get_form(
        self, request: HttpRequest, obj: Npc | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        form.ruleset = request.GET.get("system", "")
        return form

    def save_model(self, request: HttpRequest, obj: Npc, form: Any, change: bool) -> None:
        obj.owner, obj.is_npc = account(request), True
        characters.save(form.character(form.rules.value))

    def delete_model(self, request: HttpRequest, obj: Npc) -> None:
        characters.delete(obj)

    def get_urls(self) -> list[URLPattern]:
        return [self.button("<int:pk>/copy/", self.copy, "copy"), *super().get_urls()]

    def copy(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self.show_copy(request, characters.copy(self.get_object(request, str(pk))))


class ArenaForm(RulesForm[Arena]):
    rules_field = "options"

    class Meta:
        model = Arena
        fields = ["name"]
        widgets = {"name": forms.TextInput({"dir": "auto"})}

    def rules_form(self, stored: dict[str, Any]) -> StructForm:
        others = {part.key for part in shape_of(CinematicOptions).parts} - {"rows", "attempts"}
        return self.struct_form(CinematicOptions, stored, exclude=others)


@admin.register(Arena, site=panel)
class Arenas(Section[Arena]):
    form = ArenaForm
    change_list_template = "gm/arenas/list.html"

    def save_model(self, request: HttpRequest, obj: Arena, form: Any, change: bool) -> None:
        obj.owner = account(request)
        if not change and obj.owner.arenas.count() >= MOST_ARENAS:
            raise Refused(f"An account can keep {MOST_ARENAS} arenas.")
        obj.save()
