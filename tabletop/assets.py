"""Static files, served from where they lie with no collect step, and cached for a year."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


@cache
def version(name: str) -> str:
    path = finders.find(name)
    if not path or not Path(path).is_file():
        return ""
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    """Puts a hash of each file in its URL, so that a changed file has a new address."""

    def url(self, name: str | None) -> str:
        url = super().url(name)
        return f"{url}?v={version(name)}" if name and version(name) else url


class StaticFiles(WhiteNoiseMiddleware):
    def serve(self, static_file: StaticFile, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = super().serve(static_file, request)
        name = request.path_info.removeprefix(settings.STATIC_URL)
        if request.GET.get("v") == version(name):
            response["Cache-Control"] = "public, max-age=31536000, immutable"
        return response
