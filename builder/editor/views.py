import json
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from builder.actions import drafts
from builder.checking import system_of, text_of, verdict_on
from builder.models import Draft
from encounters.models import StoredRulebook
from encounters.people import User, account
from encounters.refusals import NotAllowed
from encounters.throttle import throttle
from rulesets.lab.sample_fight import sample_fight

from .layout import Place
from .page import page_of
from .sending import TEXT, Outcome, as_it_is, take
from .sheets import sheets_of
from .spots import top_of

SAVES_A_MINUTE = 240  # by one account


def draft_for(request: HttpRequest, key: str) -> tuple[User, Draft]:
    user, rulebook = account(request), get_object_or_404(StoredRulebook, key=key)
    if not rulebook.may_see(user):
        raise Http404
    if not rulebook.may_change(user):
        raise NotAllowed("This rulebook isn't yours to change. You can change a copy.")
    return user, drafts.draft_of(rulebook)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, key: str) -> HttpResponse:
    user, draft = draft_for(request, key)
    at = request.GET.get("at", "")[:200]
    if request.method != "POST":
        return _page(request, as_it_is(draft, _linked(request, draft) or Place(at)))
    throttle(f"drafts:{user.pk}", limit=SAVES_A_MINUTE, per=timedelta(minutes=1), what="saves")
    outcome, is_live = take(user, draft, at, request.POST), "HX-Request" in request.headers
    is_done = not (outcome.clash or outcome.unfit or outcome.refusal)
    if is_done and request.POST.get("do") == "publish":
        to = reverse("builder-publish", args=[key])
        return HttpResponseClientRedirect(to) if is_live else redirect(to)
    if is_live or not is_done:
        return _page(request, outcome)
    if not request.POST.get("do"):
        messages.success(request, "The draft is saved.")
    at, focus = outcome.place
    query = {"at": at, "fight": _fight(request)}
    return redirect(reverse("builder", args=[key], query=query, fragment=focus or None))


def _linked(request: HttpRequest, draft: Draft) -> Place | None:
    """Where `links.link_to` leads."""
    with suppress(ValueError):
        if isinstance(path := json.loads(request.GET.get("to", "")[:500]), list):
            spot = top_of(draft.data).find(tuple(path))
            return Place(spot.id, spot.id)
    return None


def _fight(request: HttpRequest) -> int:
    """Which sample fight is on show."""
    number = request.POST.get("fight") or request.GET.get("fight", "")
    is_number = number.isascii() and number.isdigit()
    return (int(number[:6]) if is_number else 0) + (request.POST.get("do") == "another")


def _page(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    draft, content, at = outcome.draft, outcome.content, outcome.place.at
    verdict, system = verdict_on(content), draft.passed and system_of(draft.passed)
    is_live = request.method == "POST" and "HX-Request" in request.headers
    page = page_of(content.data, at, verdict.problems, outcome.unfit)
    undone = set(draft.history.values_list("is_undone", flat=True)) if draft.pk else set()
    context: dict[str, Any] = {
        **{"rulebook": draft.rulebook, "outcome": outcome, "page": page, "verdict": verdict},
        **{"can_undo": False in undone, "can_redo": True in undone, "system": system},
        "text": text_of(content) if at == TEXT else None,
        "has_changes": drafts.has_changes(draft),
        "fight": _fight(request),
        "preview": f"{system and system.digest} {_fight(request)}",
    }
    if system and not (is_live and request.POST.get("preview") == context["preview"]):
        context["sample"] = sample_fight(system, context["fight"])
        context["sheets"] = sheets_of(system)
    return render(request, f"builder/{'editor/reply' if is_live else 'edit'}.html", context)
