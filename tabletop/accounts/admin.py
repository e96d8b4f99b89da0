"""The operator's pages at /admin/: find an account, rename it, lock it or set its password."""

from importlib import import_module

from allauth.account.decorators import secure_admin_login
from allauth.socialaccount.models import SocialApp, SocialToken
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from tabletop.accounts.models import User

admin.site.site_header = admin.site.site_title = "Tabletop"
admin.site.index_title = "Accounts"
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

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting here would skip what a leaving player's tables need. Lock the account."""
        return False
