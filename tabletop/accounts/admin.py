"""The operator's pages at /admin/: find an account, then rename, lock or delete it."""

from importlib import import_module
from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.socialaccount.models import SocialApp, SocialToken
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from encounters.actions.leaving import delete_account
from tabletop.accounts.models import User

admin.site.site_header = admin.site.site_title = "Tabletop"
admin.site.index_title = "Running the site"
# Through the players' sign-in page, which slows down wrong passwords.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

# Discord's keys come from the environment, and its tokens aren't kept.
import_module("allauth.socialaccount.admin")
admin.site.unregister([SocialApp, SocialToken])


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "is_active", "is_staff", "date_joined", "last_login"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username", "folded_name", "email"]
    readonly_fields = ["email", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "time_zone"]}),
        ("Access", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
        ("Dates", {"fields": ["date_joined", "last_login"]}),
    ]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Only the accounts. Django would list all that they own, down to their inboxes."""
        return [str(user) for user in objs], {"users": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user)
