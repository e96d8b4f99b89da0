from django.urls import include, path

urlpatterns = [
    path("", include("builder.starting.urls")),
    path("", include("builder.editor.urls")),
    path("rulebooks/<slug:key>/", include("builder.playtests.urls")),
]
