"""What to say to someone whose form was turned away, and where to send them."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme

from encounters.people import Person
from encounters.refusals import Refused


def is_strangers_form(request: HttpRequest) -> bool:
    """Whether this is a plain form, from someone who is neither signed in nor a guest."""
    is_plain_form = "csrfmiddlewaretoken" in request.POST and "HX-Request" not in request.headers
    return is_plain_form and not Person.of(request).keys


def with_way_on(refusal: Refused) -> str:
    """For a page: why, and then any link."""
    if refusal.way_on is None:
        return str(refusal)
    words, path = refusal.way_on
    return format_html('{} <a href="{}">{}</a>', str(refusal), path, words)


def show_refusal(
    request: HttpRequest, refusal: Refused, *, is_certain: bool = True
) -> HttpResponse:
    if "HX-Request" in request.headers:
        plain = "text/plain; charset=utf-8"
        return HttpResponse(str(refusal), content_type=plain, status=refusal.status)
    context = {"why": with_way_on(refusal), "may_have_worked": not is_certain}
    return render(request, "refused.html", context, status=refusal.status)


def page_of_form(request: HttpRequest) -> str:
    referer = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(referer, request.get_host()):
        return urlsplit(referer)._replace(scheme="", netloc="").geturl()
    return page_above(request.path)


def page_above(path: str) -> str:
    parts = path.strip("/").split("/")[:-1]
    if parts[:1] == ["tables"]:
        del parts[2:]
    above = (f"/{'/'.join(parts[:length])}/" for length in range(len(parts), 0, -1))
    # The panel's catch-all, which has no name, matches paths that lead nowhere.
    return next((p for p in above if (match := is_valid_path(p)) and match.url_name), "/")
