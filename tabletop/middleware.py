"""What every request and response passes through, whoever is asking."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from tabletop.hosting.models import CacheEntry

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponseBase]


def health_check(get_response: Handler) -> Handler:
    """Answers /healthz ahead of the host check and the HTTPS redirect, which probes can't meet."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path != "/healthz":
            return get_response(request)
        headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
        try:
            CacheEntry.objects.exists()
        except Error as error:
            logger.error("The database doesn't answer: %s", error)
            return HttpResponse("The database doesn't answer.\n", status=503, headers=headers)
        return HttpResponse("ok\n", headers=headers)

    return middleware


def no_nul_in_paths(get_response: Handler) -> Handler:
    """PostgreSQL can't so much as look one up."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "\x00" in request.path:
            raise Http404
        return get_response(request)

    return middleware


def browser_policies(get_response: Handler) -> Handler:
    rules = settings.CONTENT_SECURITY_POLICY
    policy = "; ".join(" ".join([name, *sources]) for name, sources in rules.items())

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", policy)
        response.setdefault("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
        # A page may show its reader's sealed choice, so no shared cache may keep it.
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


class CompressText(GZipMiddleware):
    """Leaves alone what gzip can't shrink, and byte ranges, which it would garble."""

    TYPES = ("text/", "application/json", "image/svg+xml")
    # In bytes. It arrives in one flight of packets anyway, so packing it would only delay it.
    SMALL_FRAGMENT = 8_000

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        length = response.get("Content-Length")
        if "HX-Request" in request.headers and length and int(length) < self.SMALL_FRAGMENT:
            return response
        is_text = response.get("Content-Type", "").startswith(self.TYPES)
        if is_text and not response.has_header("Content-Range"):
            return super().process_response(request, response)
        return response
