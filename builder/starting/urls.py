from django.urls import path

from . import views

urlpatterns = [path("rulebooks/new/", views.start, name="builder-start")]
