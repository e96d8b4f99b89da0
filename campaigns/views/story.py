"""A campaign as one story: a page to read or print, and downloads."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import story
from campaigns.models import Campaign
from encounters.exports.markup import BBCODE, MARKDOWN
from encounters.people import Person
from encounters.throttle import client_address, payer, throttle

from .lookups import to_read

STORIES_A_MINUTE = 20  # Each reads every log.

_FORMATS = {"md": (MARKDOWN, "md", "text/markdown"), "bbcode": (BBCODE, "bbcode.txt", "text/plain")}


def _asked_for(request: HttpRequest, code: str) -> Campaign:
    campaign, who = to_read(request, code), payer(Person.of(request), client_address(request))
    throttle(f"story {who}", limit=STORIES_A_MINUTE, per=timedelta(minutes=1), what="stories")
    return campaign


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    campaign = _asked_for(request, code)
    context = {"campaign": campaign, "parts": story.parts_of(campaign, Person.of(request))}
    return render(request, "campaigns/story.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, code: str, format: str) -> StreamingHttpResponse:
    campaign, (markup, suffix, media_type) = _asked_for(request, code), _FORMATS[format]
    name = slugify(campaign.name, allow_unicode=True) or "campaign"
    return StreamingHttpResponse(
        story.write(campaign, Person.of(request), markup),
        content_type=f"{media_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.{suffix}")},
    )
