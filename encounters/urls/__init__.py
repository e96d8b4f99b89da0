from django.urls import include, path

urlpatterns = [
    # First, since every move is looked up here.
    path("tables/<slug:code>/", include("encounters.urls.table")),
    path("tables/<slug:code>/log/", include("encounters.urls.log")),
    path("tables/<slug:code>/log/", include("encounters.urls.exports")),
    path("", include("encounters.urls.players")),
    path("", include("encounters.urls.gm")),
    path("", include("encounters.urls.lobby")),
    path("", include("encounters.urls.board")),
    path("", include("encounters.urls.console")),
    path("", include("encounters.urls.posts")),
    path("", include("encounters.urls.sharing")),
    path("", include("encounters.urls.clock")),
    path("", include("encounters.urls.notifications")),
    path("", include("encounters.urls.groups")),
    path("house-rules/", include("encounters.urls.house_rules")),
    path("", include("encounters.urls.rulebooks")),
    path("", include("encounters.urls.rosters")),
    path("", include("encounters.urls.lab")),
]
