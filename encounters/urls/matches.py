from django.urls import path

from encounters.views import matches

urlpatterns = [
    path("groups/<slug:code>/matches/new/", matches.choose_system, name="match-systems"),
    path("groups/<slug:code>/matches/new/<slug:ruleset>/", matches.make, name="match-new"),
    path(
        "tables/<slug:code>/seats/<int:seat>/fighter/", matches.send_instead, name="match-fighter"
    ),
]
