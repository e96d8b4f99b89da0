from django.urls import path

from . import publishing, views

urlpatterns = [
    path("rulebooks/<slug:key>/edit/", views.edit, name="builder"),
    path("rulebooks/<slug:key>/publish/", publishing.publish, name="builder-publish"),
]
