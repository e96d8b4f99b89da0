"""The operator's pages at /admin/ for tables and characters. They show no fight and no log."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from encounters.actions import moderation
from encounters.actions.characters import forget_portraits
from encounters.display.faces import portrait_url
from encounters.models import Character, Encounter, Visibility
from encounters.people import account


class Moderated(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any column, so `?fight__contains=` could spell out a secret."""
        return lookup in [f"{name}__exact" for name in self.list_filter]


@admin.register(Encounter)
class Tables(Moderated):
    actions = ["make_private", "make_unlisted", "release"]
    fields = ["title", "code", "ruleset", "stakes", "status", "visibility", "gm", "created_at"]
    list_display = ["title", "code", "ruleset", "status", "visibility", "gm", "updated_at"]
    list_filter = ["visibility", "status", "ruleset"]
    list_select_related = ["gm"]
    search_fields = ["title", "stakes", "=code", "=share_key"]
    search_help_text = "A title, some stakes, or the code in a table's address."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Encounter]:
        return super().get_queryset(request).defer("fight", "cards", "secret", "roll_secret")

    def has_change_permission(self, request: HttpRequest, obj: Encounter | None = None) -> bool:
        """The actions need this permission, but no table has a form that could be saved."""
        return obj is None and super().has_change_permission(request)

    @admin.action(description="Make private", permissions=["change"])
    def make_private(self, request: HttpRequest, tables: QuerySet[Encounter]) -> None:
        self._narrow(request, tables, Visibility.PRIVATE)

    @admin.action(description="Take off the public list", permissions=["change"])
    def make_unlisted(self, request: HttpRequest, tables: QuerySet[Encounter]) -> None:
        self._narrow(request, tables, Visibility.UNLISTED)

    @admin.action(description="Let its players share it again", permissions=["change"])
    def release(self, request: HttpRequest, tables: QuerySet[Encounter]) -> None:
        released = [table for table in tables if moderation.release(account(request), table)]
        for table in released:
            self.log_change(request, table, "Lifted the limit on sharing.")
        self.message_user(request, f"Tables that can be shared again: {len(released)}.")

    def _narrow(self, request: HttpRequest, tables: QuerySet[Encounter], to: Visibility) -> None:
        narrowed = [table for table in tables if moderation.narrow(account(request), table, to)]
        for table in narrowed:
            self.log_change(request, table, f"Made {to.value}.")
        self.message_user(request, f"Tables made {to.value}: {len(narrowed)}.")


@admin.register(Character)
class Characters(Moderated):
    actions = ["remove_portraits"]
    fields = ["name", "picture", "owner", "ruleset"]
    readonly_fields = ["picture", "owner", "ruleset"]
    list_display = ["name", "picture", "owner", "ruleset"]
    list_filter = ["ruleset"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    view_on_site = False

    @admin.display(description="portrait")
    def picture(self, character: Character) -> str:
        url = portrait_url(character)
        return url and format_html('<img src="{}" alt="Portrait" width="64" height="64">', url)

    def save_model(self, request: HttpRequest, obj: Character, form: Any, change: bool) -> None:
        obj.save(update_fields=["name"])

    @admin.action(description="Remove the portrait", permissions=["change"])
    def remove_portraits(self, request: HttpRequest, characters: QuerySet[Character]) -> None:
        """From the characters' copies too, which share the file."""
        files = set(characters.exclude(portrait="").values_list("portrait", flat=True))
        for character in Character.objects.filter(portrait__in=files):
            self.log_change(request, character, "Removed the portrait.")
        Character.objects.filter(portrait__in=files).update(portrait="")
        forget_portraits(files)
        self.message_user(request, f"Portraits removed: {len(files)}.")
