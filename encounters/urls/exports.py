from django.urls import path

from encounters.views import chat, exports

urlpatterns = [
    path("for-chat/", chat.copy, name="export-chat"),
    path("export.md", exports.markdown, name="export-markdown"),
    path("export.bbcode", exports.bbcode, name="export-bbcode"),
    path("export.discord", exports.for_discord, name="export-discord"),
    path("export.csv", exports.csv, name="export-csv"),
    path("export.json", exports.json, name="export-json"),
    path("scenario.json", exports.scenario, name="export-scenario"),
    path("rounds/<int:number>/", exports.copy_round, name="export-round"),
    path("check/", exports.check, name="export-check"),
]
