from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("accounts/", include("tabletop.accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("encounters.urls")),
    path("rules/", include("rulesets.urls")),  # after the page that guards a stored rulebook's
    path("", include("builder.urls")),
    path("", include("campaigns.urls")),
    path("", include("tournaments.urls")),
    path("", include("approvals.urls")),
    path("", include("ladders.urls")),
]

handler429 = "tabletop.accounts.views.too_many_tries"  # allauth's limits look for this.
