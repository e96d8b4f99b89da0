from django.urls import path

from encounters.views import trials

urlpatterns = [
    path("sparring/", trials.sparring, name="sparring"),
    path("sparring/begin/", trials.trial, name="trial"),
]
