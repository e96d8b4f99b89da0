from django.urls import include, path

from . import views

_system = [
    path("", views.index, name="sheets"),
    path("caps/", views.rules, name="sheets-rules"),
    path("submit/", views.submit, name="sheets-submit"),
    path("<int:pk>/", views.sheet, name="sheet"),
    path("<int:pk>/withdraw/", views.withdraw, name="sheet-withdraw"),
]

urlpatterns = [path("groups/<slug:code>/sheets/<slug:ruleset>/", include(_system))]
