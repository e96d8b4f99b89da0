from django.urls import path

from encounters.admin.site import panel

urlpatterns = [path("gm/", panel.urls)]
