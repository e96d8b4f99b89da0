from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from .refusals import Refused, SignedOut


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that its view had no better place for."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        # Without this, a player whose sign-in has expired would quietly become a spectator.
        if "Tabletop-Signed-In" in request.headers and not request.user.is_authenticated:
            return self.process_exception(request, SignedOut("You are no longer signed in."))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        if "HX-Request" in request.headers:
            return HttpResponse(
                str(error), content_type="text/plain; charset=utf-8", status=error.status
            )
        return render(request, "refused.html", {"why": str(error)}, status=error.status)
