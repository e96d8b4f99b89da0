from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from encounters.actions import co_gms, hunts
from encounters.forms.challenges import GROUP_HELP, PlayerField
from encounters.forms.table_rules import REDRAW, Preset, TableRulesForm
from encounters.models import Group, Status, Visibility
from encounters.models.fields import STORED
from encounters.models.hunts import Hunt, Quarry, gm_systems
from encounters.people import Person, account
from encounters.refusals import Refused, Stale
from encounters.table.viewers import Viewer
from rulesets.forms import StructForm
from rulesets.rulebooks import system_for

from .base import RulesForm, Section, offer_groups
from .interrupts import prepare_interrupt
from .lineup import Interrupts, Lineup, Quarries
from .site import panel, system_asked_for


class HuntForm(RulesForm[Hunt]):
    rules_field = "options"
    linked_group: Group | None = None  # this and the next two are from the query: see `get_form`
    ruleset = Hunt.RULESET
    linked_rules = ""

    class Meta:
        model = Hunt
        fields = ["title", "group", "visibility", "time_limit", "typed_rolls", "waits_for_scenes"]
        widgets = {"title": forms.TextInput({"dir": "auto"})}
        labels = {
            "visibility": "Who may watch",
            "time_limit": "Time for each move",
            "typed_rolls": "Players type their rolls",
            "waits_for_scenes": "Wait for scenes",
        }
        help_texts = {
            "group": GROUP_HELP,
            "typed_rolls": "For tables that roll in a game. You enter those of your own seats.",
            "waits_for_scenes": "Play goes on only when the last move has been written up.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_groups(self, "None")
        if "group" not in self.fields:
            field = self.fields["visibility"]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [pair for pair in Visibility.choices if pair[0] != Visibility.GROUP]

    def rules_form(self, stored: dict[str, Any]) -> StructForm:
        self.instance.ruleset = self.ruleset
        if not self.instance.pk and self.linked_group:
            self.initial.update(group=self.linked_group.pk, visibility=Visibility.GROUP)
        self.table_rules = TableRulesForm(
            self.data if self.is_bound else None,
            self.user,
            self.instance.system,
            picked=self.linked_rules,
            preset=self._preset(self.linked_group),
            is_new=not self.instance.pk,
        )
        return self.table_rules.options

    def _preset(self, group: Group | None) -> Preset:
        hunt = self.instance
        return Preset.of_table(hunt) if hunt.pk else Preset.of_group(group, hunt.ruleset)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("visibility") == Visibility.GROUP and not data.get("group"):
            self.add_error("visibility", "Choose the group whose members may watch.")
        if self.table_rules.settle(self._preset(data.get("group"))):
            self.rules.value = self.table_rules.value
            self.instance.house_rules = self.table_rules.edition
        else:
            self.add_error(None, "The rules need mending: see Terms, below.")
        return data


class CoGmForm(forms.Form):
    co_gm = PlayerField(label="Add a co-GM", help_text="Their name on this site.")


class HandOverForm(forms.Form):
    heir = PlayerField(label="New owner", help_text="Only they can hand it back.")
    stays = forms.BooleanField(label="Stay on as a co-GM", required=False, initial=True)


class StageFilter(admin.SimpleListFilter):
    title = parameter_name = "stage"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(status, str(label).capitalize()) for status, label in Status.choices]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Hunt]) -> QuerySet[Hunt]:
        return queryset.filter(status=self.value()) if self.value() in Status.values else queryset


@admin.register(Hunt, site=panel)
class Hunts(Section[Hunt]):
    """The admin never saves a hunt's row itself: players may be joining or playing meanwhile."""

    form = HuntForm
    inlines = [Quarries, Interrupts]
    list_filter = [StageFilter]
    search_fields = ["title"]
    change_form_template = "gm/hunts/form.html"
    change_list_template = "gm/hunts/list.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hunt]:
        user = account(request)
        run = user.tables_run.values("pk").union(user.tables_co_run.values("pk"))
        theirs = Hunt.objects.filter(pk__in=run, gm__isnull=False)
        # They may referee a stored rulebook's duels too, and one version can be a party's.
        versions = theirs.filter(ruleset__startswith=STORED).values_list("ruleset", "rulebook")
        parties = [text for key, text in versions.distinct() if system_for(text, key).book.is_party]
        monsters = Quarry.objects.filter(hunt=OuterRef("pk"))
        return (
            theirs.filter(Q(ruleset__in=list(gm_systems())) | Q(rulebook__in=parties))
            .annotate(players=Count("seats", filter=~Q(seats__holder="gm")))
            .annotate(first_monster=Subquery(monsters.values("name")[:1]))
            .select_related("gm", "group")
            .defer("fight", "cards")
            .order_by("-updated_at")
        )

    def has_change_permission(self, request: HttpRequest, obj: Hunt | None = None) -> bool:
        return obj is None or obj.is_open

    def has_delete_permission(self, request: HttpRequest, obj: Hunt | None = None) -> bool:
        return obj is None or (obj.gm_id == request.user.pk and not obj.prompt)

    # The form

    def change_view(
        self,
        request: HttpRequest,
        object_id: str,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        if request.method == "POST" and not self.get_object(request, object_id).is_open:
            raise Stale("This table has begun or been called off, so its terms are fixed.")
        return super().change_view(request, object_id, form_url, extra_context)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if REDRAW not in request.POST:
            return super().changeform_view(request, object_id, *args, **kwargs)
        hunt = self.get_object(request, object_id) if object_id else None
        form = self.get_form(request, hunt)(request.POST, instance=hunt)
        form.full_clean()
        context = {"form": form.table_rules.redrawn(), "shows_options": True}
        return render(request, "encounters/house_rules/table_rules.html", context)

    def get_form(
        self, request: HttpRequest, obj: Hunt | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        form.ruleset = obj.ruleset if obj else system_asked_for(request).key
        form.linked_rules = request.GET.get("house_rules", "")
        if key := request.GET.get("group"):
            groups = account(request).tabletop_groups.all()
            form.linked_group = next((g for g in groups if key in (g.code, str(g.pk))), None)
        return form

    def get_inlines(self, request: HttpRequest, obj: Hunt | None = None) -> Any:
        return self.inlines if self.has_change_permission(request, obj) else []

    def get_formset_kwargs(self, request: Any, obj: Any, inline: Any, prefix: str) -> Any:
        if not hasattr(request, "lineup"):
            hunters = [seat.name for seat in obj.seats.all()] if obj.pk else []
            newcomers = [row.name for row in obj.interrupts.exclude(name="")] if obj.pk else []
            request.lineup = Lineup(account(request), hunters, newcomers, hunt=obj)
        kwargs = super().get_formset_kwargs(request, obj, inline, prefix)
        return kwargs | {"form_kwargs": {"lineup": request.lineup}}

    def save_model(self, request: HttpRequest, obj: Hunt, form: Any, change: bool) -> None:
        if not change:
            hunts.open_hunt(account(request), obj)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        hunt = form.instance
        terms = {name: getattr(hunt, name) for name in hunts.TERMS}
        with hunts.revising(Viewer(hunt, Person.of(request)), terms):
            super().save_related(request, form, formsets, change)

    def response_add(
        self, request: HttpRequest, obj: Hunt, post_url_continue: str | None = None
    ) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: Hunt) -> HttpResponse:
        if "_continue" not in request.POST:
            return redirect(obj)
        self.message_user(request, "Saved.")
        return redirect("gm:encounters_hunt_change", obj.pk)

    def delete_model(self, request: HttpRequest, obj: Hunt) -> None:
        hunts.delete(Viewer(obj, Person.of(request)))

    # Its other pages

    def get_urls(self) -> list[URLPattern]:
        team = self.admin_site.admin_view(self.team)
        interrupt = self.admin_site.admin_view(self.interrupt)
        return [
            path("<int:pk>/interrupt/", interrupt, name="encounters_hunt_interrupt"),
            path("<int:pk>/gms/", team, name="encounters_hunt_team"),
            self.button("<int:pk>/gms/<int:user_id>/remove/", self.remove_co_gm, "remove_co_gm"),
            self.button("<int:pk>/copy/", self.copy, "copy"),
            *super().get_urls(),
        ]

    def copy(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self.show_copy(request, hunts.copy(self._viewer(request, pk)))

    def interrupt(self, request: HttpRequest, pk: int) -> HttpResponse:
        return prepare_interrupt(request, self._viewer(request, pk))

    def team(self, request: HttpRequest, pk: int) -> HttpResponse:
        viewer, data = self._viewer(request, pk), request.POST
        add = CoGmForm(data if "co_gm" in data else None)
        hand = HandOverForm(data if "heir" in data else None)
        form = add if add.is_bound else hand
        if form.is_valid():
            answer = form.cleaned_data
            try:
                if form is add:
                    co_gms.add_co_gm(viewer, answer["co_gm"])
                else:
                    co_gms.hand_over(viewer, answer["heir"], stays=answer["stays"])
            except Refused as refusal:
                form.add_error(None, str(refusal))
            else:
                return self._back_to_team(request, pk)
        context = {"hunt": viewer.encounter, "add": add, "hand": hand}
        return TemplateResponse(
            request, "gm/hunts/team.html", self.admin_site.each_context(request) | context
        )

    def remove_co_gm(self, request: HttpRequest, pk: int, user_id: int) -> HttpResponse:
        co_gms.remove_co_gm(self._viewer(request, pk), user_id)
        return self._back_to_team(request, pk)

    def _viewer(self, request: HttpRequest, pk: int) -> Viewer:
        return Viewer(self.get_object(request, str(pk)), Person.of(request))

    def _back_to_team(self, request: HttpRequest, pk: int) -> HttpResponse:
        if self.get_queryset(request).filter(pk=pk).exists():
            return redirect("gm:encounters_hunt_team", pk)
        messages.info(request, "You no longer run that table.")
        return redirect("gm:encounters_hunt_changelist")
