from django.urls import path

from encounters.views import sharing

urlpatterns = [
    path("watch/", sharing.public_tables, name="public-tables"),
    path("tables/<slug:code>/picture.png", sharing.picture, name="table-picture"),
    path("tables/<slug:code>/sharing/narrow/", sharing.narrow, name="sharing-narrow"),
    path("tables/<slug:code>/sharing/widen/", sharing.widen, name="sharing-widen"),
    path("tables/<slug:code>/sharing/decline/", sharing.decline, name="sharing-decline"),
    path("tables/<slug:code>/sharing/revoke/", sharing.revoke, name="sharing-revoke"),
]
