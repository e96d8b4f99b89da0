from django.urls import path

from encounters.views import log

urlpatterns = [
    path("", log.page, name="log"),
    path("steps/", log.step, name="log-step"),
    path("steps/<int:sequence>/", log.step, name="log-step"),
]
