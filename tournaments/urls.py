from django.urls import include, path

from encounters.views.matches import choose_system

from .views import entries, following, matches, organising

_of_a_group = [
    path("", following.index, name="tournaments"),
    path("new/", choose_system, {"heading": "Hold a tournament"}, name="tournaments-systems"),
    path("new/<slug:ruleset>/", organising.announce, name="tournaments-new"),
]

_tournament = [
    path("", following.page, name="tournament"),
    path("live/", following.live, name="tournament-live"),
    path("export/", following.export, name="tournament-export"),
    path("matches/<int:number>/", matches.match, name="tournament-match"),
    path("enter/", entries.enter, name="tournament-enter"),
    path("enter/<slug:key>/", entries.enter, name="tournament-join"),
    path("check-in/", entries.check_in, name="tournament-check-in"),
    path("withdraw/", entries.withdraw, name="tournament-withdraw"),
    path("reinstate/", entries.reinstate, name="tournament-reinstate"),
    path("edit/", organising.edit, name="tournament-edit"),
    path("desk/", organising.desk, name="tournament-desk"),
    path("open-check-in/", organising.open_check_in, name="tournament-open-check-in"),
    path("call-off/", organising.call_off, name="tournament-call-off"),
]

urlpatterns = [
    path("groups/<slug:code>/tournaments/", include(_of_a_group)),
    path("tournaments/<slug:code>/", include(_tournament)),
]
