from django.urls import include, path

from .views import standings, titles

_group = [
    path("ladder/<slug:ruleset>/", standings.ladder, name="ladder"),
    path("ladder/<slug:ruleset>/<int:pk>/", standings.character, name="ladder-character"),
    path("fights/<int:pk>/void/", standings.set_void, {"is_void": True}, name="bout-void"),
    path("fights/<int:pk>/count/", standings.set_void, {"is_void": False}, name="bout-count"),
    path("seasons/<int:number>/start/", standings.start_season, name="season-start"),
    path("seasons/<int:number>/take-back/", standings.take_back_season, name="season-take-back"),
    path("ladder/<slug:ruleset>/titles/", titles.create, name="title-new"),
    path("titles/<int:pk>/", titles.detail, name="title"),
    path("titles/<int:pk>/challenge/", titles.challenge, name="title-challenge"),
    path("titles/<int:pk>/award/", titles.award, name="title-award"),
    path("titles/<int:pk>/abolish/", titles.abolish, name="title-abolish"),
]

urlpatterns = [path("groups/<slug:code>/", include(_group))]
