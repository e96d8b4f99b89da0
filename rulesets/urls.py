from django.urls import path

from . import views

urlpatterns = [
    path("", views.index, name="rules-index"),
    path("<slug:key>/", views.rules, name="rules"),
]
