from django.urls import path

from . import views

urlpatterns = [
    path("spar/", views.spar, name="builder-spar"),
    path("playtest/", views.playtest, name="builder-playtest"),
    path("playtest/<int:number>/position/", views.position, name="builder-playtest-position"),
    path("playtest/<int:number>/<int:sequence>/", views.fight, name="builder-playtest-fight"),
]
