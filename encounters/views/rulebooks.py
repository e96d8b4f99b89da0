"""A stored rulebook's own pages: its rules and versions, and what its keeper can do."""

from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.actions import following, library, rulebooks
from encounters.forms.errors import cleaned
from encounters.forms.rulebooks import NewVersionForm, RulebookKeeperForm, SharingForm
from encounters.guards import stamps
from encounters.models import Sharing, StoredRulebook
from encounters.people import Person, account
from encounters.refusals import Hidden, NotAllowed, Refused
from rulesets.rulebooks.changes import changes
from rulesets.views import rules_page

from .library import Book

VERSIONS_A_PAGE = 5


@require_safe
@never_cache
def detail(request: HttpRequest, key: str) -> HttpResponse:
    rulebook, user = _seen(request, key), Person.of(request).user
    stamps.require_unchanged(request, _standing(rulebook))
    newest_first = rulebook.versions.select_related("author").order_by("-number")
    page = Paginator(newest_first, VERSIONS_A_PAGE).get_page(request.GET.get("versions"))
    earlier = newest_first[page.start_index() : page.end_index() + 1] if page else []
    context: dict[str, Any] = {
        "rulebook": rulebook,
        "book": Book.of(rulebook, rulebook.current),
        "page": page,
        "history": [
            (each, changes(before.system.book, each.system.book) if before else [])
            for each, before in zip_longest(page, earlier)
        ],
        "link": request.build_absolute_uri(rulebook.get_absolute_url()),
        "own_group": user and user.tabletop_groups.filter(pk=rulebook.group_id or 0).first(),
    }
    if user and rulebook.may_change(user):
        context |= {
            "may_change": True,
            "sharing_form": SharingForm(None, rulebook),
            "keeper_form": RulebookKeeperForm(user=user, initial={"group": rulebook.group_id}),
            "most_versions": rulebooks.MOST_VERSIONS,
        }
    return render(request, "encounters/rulebooks/detail.html", context)


@require_safe
@never_cache
def version_page(request: HttpRequest, key: str, number: int) -> HttpResponse:
    rulebook = _seen(request, key)
    version = get_object_or_404(rulebook.versions, number=number)
    return rules_page(request, version.system, {"rulebook": rulebook, "version": version})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def restore(request: HttpRequest, key: str, number: int) -> HttpResponse:
    rulebook = _kept(request, key)
    version = get_object_or_404(rulebook.versions, number=number)
    if request.method == "POST":
        with rulebooks.changing(account(request), rulebook) as stored:
            stamps.require_unchanged(request, stamps.facts_of(stored, "latest"))
            new = rulebooks.restore(account(request), stored, version)
        messages.success(request, f"Version {number} is back, as version {new.number}.")
        return redirect(rulebook)
    stamps.require_unchanged(request, stamps.facts_of(rulebook, "latest"))
    current = rulebook.current
    assert current
    context = {
        "rulebook": rulebook,
        "version": version,
        "changes": changes(current.system.book, version.system.book),
        "left_behind": following.left_behind(rulebook, version.system),
    }
    return render(request, "encounters/rulebooks/restore.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def upload_version(request: HttpRequest, key: str) -> HttpResponse:
    rulebook, is_sent = _kept(request, key), request.method == "POST"
    form = NewVersionForm(*((request.POST, request.FILES) if is_sent else ()))
    stamps.guard(request, form, stamps.facts_of(rulebook, "latest"))
    if form.is_valid():
        try:
            with rulebooks.changing(account(request), rulebook) as stored:
                stamps.require_unchanged(request, stamps.facts_of(stored, "latest"))
                note = form.cleaned_data["note"]
                new = rulebooks.publish(account(request), stored, form.content, note)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"Version {new.number} is published.")
            return redirect(rulebook)
    context = {"form": form, "rulebook": rulebook}
    return render(request, "encounters/rulebooks/upload.html", context)


@require_POST
@login_required
def share(request: HttpRequest, key: str) -> HttpResponse:
    with rulebooks.changing(account(request), _kept(request, key)) as rulebook:
        stamps.require_unchanged(request, _standing(rulebook))
        sharing = Sharing(cleaned(SharingForm(request.POST, rulebook))["sharing"])
        library.share(account(request), rulebook, sharing)
    said = {Sharing.PRIVATE: "private", Sharing.LINK: "shared by link", Sharing.LISTED: "listed"}
    messages.success(request, f"{rulebook} is {said[sharing]}.")
    return redirect(rulebook)


@require_POST
@login_required
def hand_over(request: HttpRequest, key: str) -> HttpResponse:
    user = account(request)
    with rulebooks.changing(user, _kept(request, key)) as rulebook:
        stamps.require_unchanged(request, _standing(rulebook))
        group = cleaned(RulebookKeeperForm(request.POST, user=user))["group"]
        library.hand_over(user, rulebook, group)
    messages.success(request, f"{rulebook} is kept by {group or 'you'}.")
    return redirect(rulebook)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest, key: str) -> HttpResponse:
    rulebook = _kept(request, key)
    if request.method != "POST":
        stamps.require_unchanged(request, stamps.facts_of(rulebook, "latest", "sharing"))
        return render(request, "encounters/rulebooks/delete.html", {"rulebook": rulebook})
    with rulebooks.changing(account(request), rulebook) as stored:
        stamps.require_unchanged(request, stamps.facts_of(stored, "latest", "sharing"))
        library.delete(account(request), stored)
    messages.success(request, f"Deleted “{rulebook}”.")
    return redirect("library")


def _standing(rulebook: StoredRulebook) -> stamps.Facts:
    keeper = {f"It is now kept by {rulebook.keeper}.": (rulebook.owner_id, rulebook.group_id)}
    return stamps.facts_of(rulebook, "sharing") | keeper


def _seen(request: HttpRequest, key: str) -> StoredRulebook:
    rulebook = StoredRulebook.objects.select_related("owner", "group").filter(key=key).first()
    if rulebook is None or not rulebook.may_see(Person.of(request).user):
        raise Hidden
    return rulebook


def _kept(request: HttpRequest, key: str) -> StoredRulebook:
    rulebook = _seen(request, key)
    if not rulebook.may_change(account(request)):
        who = "its group's GMs" if rulebook.group_id else "its owner"
        raise NotAllowed(f"Only {who} can change this rulebook. You can change a copy.")
    return rulebook
