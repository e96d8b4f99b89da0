from django.urls import path

from encounters.views import log

urlpatterns = [
    path("", log.page, name="log"),
]
