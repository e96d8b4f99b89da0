from django.urls import path

from . import views

urlpatterns = [
    path("rulebooks/<slug:key>/edit/", views.edit, name="builder"),
]
