from django.urls import include, path

urlpatterns = [
    path("", include("encounters.urls.players")),
    path("tables/<slug:code>/", include("encounters.urls.table")),
    path("tables/<slug:code>/log/", include("encounters.urls.log")),
]
