from django.urls import path

from encounters.views import belongings, rosters

urlpatterns = [
    path("rosters/", rosters.import_file, name="roster-import"),
    path("rosters/<slug:key>.csv", rosters.export, name="roster-export"),
    path("account/download/", belongings.download, name="account-download"),
    path("account/delete/", belongings.delete, name="account-delete"),
]
