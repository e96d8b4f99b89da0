from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from django.contrib.auth.middleware import AuthenticationMiddleware, get_user
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils import timezone

from tabletop.accounts.models import zone_named
from tabletop.middleware import Handler


class WhoIsAsking(AuthenticationMiddleware):
    """Every request needs its user, if only for the time zone, and a lazy one is slow to ask."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = get_user(request)


def expired_sign_in(get_response: Handler) -> Handler:
    """A script would follow the redirect and swap the sign-in page into its fragment."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if (
            response.status_code == HTTPStatus.FOUND
            and request.headers.get("HX-Request") == "true"
            and urlsplit(response["Location"]).path == reverse("account_login")
        ):
            return HttpResponse(
                "You have been signed out. Sign in again to carry on.",
                status=HTTPStatus.UNAUTHORIZED,
                content_type="text/plain; charset=utf-8",
                headers={"WWW-Authenticate": "Session"},
            )
        return response

    return middleware


def local_time(get_response: Handler) -> Handler:
    """Shows times in the zone that the reader chose, or else the one their browser reported."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        chosen = getattr(request.user, "time_zone", "")
        reported = unquote(request.COOKIES.get("tz", ""))[:64]
        with timezone.override(zone_named(chosen) or zone_named(reported)):
            return get_response(request)

    return middleware
