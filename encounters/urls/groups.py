from django.urls import include, path

from encounters.views import groups

_group = [
    path("", groups.detail, name="group"),
    path("start/", groups.start, name="group-start"),
    path("settings/", groups.settings, name="group-settings"),
    path("edit/", groups.edit, name="group-edit"),
    path("options/<slug:ruleset>/", groups.options, name="group-options"),
    path("records/<int:pk>/", groups.sheets_played, name="records-sheets"),
    path("revoke/", groups.revoke, name="group-revoke"),
    path("leave/", groups.leave, name="group-leave"),
    path("members/<int:pk>/promote/", groups.set_gm, {"is_gm": True}, name="group-promote"),
    path("members/<int:pk>/demote/", groups.set_gm, {"is_gm": False}, name="group-demote"),
    path("members/<int:pk>/remove/", groups.remove, name="group-remove"),
]

urlpatterns = [
    path("groups/", groups.index, name="groups"),
    path("groups/join/<slug:key>/", groups.invitation, name="group-join"),
    path("groups/<slug:code>/", include(_group)),
]
