from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from encounters.actions import bestiary, hunts
from encounters.forms.widgets import Lines
from encounters.models.hunts import HUNT, Monster
from encounters.people import account
from encounters.table.known_rules import KnownRules
from rulesets import registry
from rulesets.engine.contract import read
from rulesets.engine.contract.shapes import plain
from rulesets.forms import StructForm
from rulesets.forms.offers import offer
from rulesets.systems.hunt import MonsterSheet

from .base import RulesForm, Section, offer_groups
from .site import gm_system, panel, ready_made, system_asked_for


class MonsterForm(RulesForm[Monster]):
    ruleset = HUNT  # set by `Bestiary.get_form`

    class Meta:
        model = Monster
        fields = ["name", "description", "notes", "group"]
        widgets = {
            "name": forms.TextInput({"dir": "auto"}),
            "description": Lines(rows=2),
            "notes": Lines(rows=4),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_groups(self, "Nobody")

    def rules_form(self, stored: dict[str, Any]) -> StructForm:
        self.instance.ruleset = self.ruleset
        if not self.instance.is_for_hunts:
            if not registry.find(self.ruleset).starts_by_challenge:  # or it has no foes any more
                self.to_mend = self.instance.bring_forward()
            assert self.instance.system.foe_type
            return self.struct_form(self.instance.system.foe_type, self.instance.sheet)
        initial = stored or {"base_hp": 4, "hp_per_hunter": 3}
        form = self.struct_form(MonsterSheet, initial, exclude=["role"])
        return offer(form, KnownRules(self.user, self.instance.system).names)

    def save(self, commit: bool = True) -> Monster:
        if self.instance.is_for_hunts:
            self.rules.value["role"] = "monster"
        else:  # which marks it as a foe's
            self.rules.value = plain(read(self.rules.value, self.rules.shape))
        return super().save(commit)


@admin.register(Monster, site=panel)
class Bestiary(Section[Monster]):
    form = MonsterForm
    search_fields = ["name", "description"]
    change_form_template = "gm/monsters/form.html"
    change_list_template = "gm/monsters/list.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Monster]:
        return Monster.objects.usable_by(account(request)).select_related("owner", "group")

    def has_change_permission(self, request: HttpRequest, obj: Monster | None = None) -> bool:
        return obj is None or obj.owner_id == request.user.pk

    def get_form(
        self, request: HttpRequest, obj: Monster | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        form.ruleset = obj.ruleset if obj else system_asked_for(request).key
        return form

    def save_model(self, request: HttpRequest, obj: Monster, form: Any, change: bool) -> None:
        obj.owner = account(request)
        bestiary.save(obj)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, ready_made(account(request)))

    def get_urls(self) -> list[URLPattern]:
        return [
            self.button("copy/", self.copy_picked, "copy"),
            self.button("hunt/", self.hunt_picked, "hunt"),
            *super().get_urls(),
        ]

    def copy_picked(self, request: HttpRequest) -> HttpResponse:
        return self.show_copy(request, bestiary.copy(account(request), self._picked(request)))

    def hunt_picked(self, request: HttpRequest) -> HttpResponse:
        return redirect(hunts.hunt_one(account(request), self._picked(request)))

    def _picked(self, request: HttpRequest) -> Monster:
        if not (key := request.POST.get("monster")):
            raise Http404
        system = gm_system(account(request), key.partition(":")[0])
        return Monster.ready_made(system).get(key) or self.get_object(request, key)
