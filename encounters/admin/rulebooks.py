"""The operator's page at /admin/ for shared rulebooks."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from encounters.actions import library
from encounters.models import Sharing, StoredRulebook
from encounters.people import account

from .moderation import Moderated


@admin.register(StoredRulebook)
class Rulebooks(Moderated):
    actions = ["unlist", "release"]
    fields = ["name", "blurb", "key", "owner", "group", "sharing", "is_barred", "credit", "latest"]
    list_display = ["name", "owner", "group", "sharing", "is_barred", "updated_at"]
    list_filter = ["sharing", "is_barred"]
    list_select_related = ["owner", "group"]
    search_fields = ["name", "blurb", "=key", "owner__username", "group__name"]
    search_help_text = "A name, a keeper, or the key in a rulebook's address."

    def get_queryset(self, request: HttpRequest) -> QuerySet[StoredRulebook]:
        """A private one is in nobody's way, unless it waits to be let back in."""
        return super().get_queryset(request).filter(~Q(sharing=Sharing.PRIVATE) | Q(is_barred=True))

    def has_change_permission(
        self, request: HttpRequest, obj: StoredRulebook | None = None
    ) -> bool:
        """The actions need this permission, but no rulebook has a form that could be saved."""
        return obj is None and super().has_change_permission(request)

    @admin.action(description="Take out of the library", permissions=["change"])
    def unlist(self, request: HttpRequest, rulebooks: QuerySet[StoredRulebook]) -> None:
        done = [each for each in rulebooks if library.bar(account(request), each)]
        for rulebook in done:
            self.log_change(request, rulebook, "Unlisted.")
        self.message_user(request, f"Rulebooks unlisted: {len(done)}.")

    @admin.action(description="Let its keeper list it again", permissions=["change"])
    def release(self, request: HttpRequest, rulebooks: QuerySet[StoredRulebook]) -> None:
        done = [each for each in rulebooks if library.bar(account(request), each, is_barred=False)]
        for rulebook in done:
            self.log_change(request, rulebook, "Lifted the bar on listing.")
        self.message_user(request, f"Rulebooks that can be listed again: {len(done)}.")
