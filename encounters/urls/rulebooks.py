from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from encounters.models.fields import RULEBOOK_KEY
from encounters.views import library, rulebooks, rules


class _Key(StringConverter):
    regex = RULEBOOK_KEY


register_converter(_Key, "book")

_one = [
    path("", rulebooks.detail, name="rulebook"),
    path("versions/<int:number>/", rulebooks.version_page, name="rulebook-version"),
    path("versions/<int:number>/restore/", rulebooks.restore, name="rulebook-restore"),
    path("upload/", rulebooks.upload_version, name="rulebook-upload-version"),
    path("share/", rulebooks.share, name="rulebook-share"),
    path("hand-over/", rulebooks.hand_over, name="rulebook-hand-over"),
    path("delete/", rulebooks.delete, name="rulebook-delete"),
]

urlpatterns = [
    # The site tries this before the page of any system's rules, which asks nobody who they are.
    path("rules/<book:key>/", rules.stored_rules, name="rulebook-rules"),
    path("rulebooks/", library.index, name="library"),
    path("rulebooks/upload/", library.upload, name="rulebook-upload"),
    path("rulebooks/<slug:key>/copy/", library.copy, name="rulebook-copy"),
    path("rulebooks/<book:key>/", include(_one)),
]
