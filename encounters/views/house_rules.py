"""Sets of house rules. Anyone who has a set's address, which can't be guessed, may copy it."""

from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.actions import house_rules
from encounters.forms.errors import cleaned
from encounters.forms.house_rules import KeeperForm, NewSetForm, RevisionForm
from encounters.guards import stamps
from encounters.models import HouseRules, Version
from encounters.people import account
from encounters.refusals import NotAllowed, Refused

from .lookups import options_asked_for
from .systems import offered, system_for

SETS_A_PAGE = 50
VERSIONS_A_PAGE = 10

_EDITED = ("name", "note", "latest")
_DELETED = ("latest", "is_default")


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    known = Version.objects.known_to(account(request)).current()
    context = {
        "versions": Paginator(known, SETS_A_PAGE).get_page(request.GET.get("page")),
        "systems": offered(request),
    }
    return render(request, "encounters/house_rules/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new(request: HttpRequest, ruleset: str) -> HttpResponse:
    """The query can name the `group`, and give `options` as JSON."""
    user, system = account(request), system_for(request, ruleset)
    options, initial = options_asked_for(request, system), {"group": request.GET.get("group")}
    form = NewSetForm(
        request.POST or None, user=user, system=system, options=options, initial=initial
    )
    if form.is_valid():
        keeper = form.cleaned_data.pop("group") or user
        try:
            rules = house_rules.create(user, keeper, system, form.rules.value, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(rules)
    return render(request, "encounters/house_rules/edit.html", {"form": form, "system": system})


@require_safe
@never_cache
def detail(request: HttpRequest, key: str) -> HttpResponse:
    rules = HouseRules.objects.filter(key=key).first()
    if rules is None:
        return render(request, "encounters/house_rules/gone.html", status=404)
    version, newest_first = _version(request, rules), rules.versions.order_by("-number")
    page = Paginator(newest_first, VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    earlier = newest_first[page.start_index() : page.end_index() + 1]
    context: dict[str, Any] = {
        "rules": rules,
        "version": version,
        "previous": newest_first.filter(number__lt=version.number).first(),
        "page": page,
        "history": [(each, each.changes(before)) for each, before in zip_longest(page, earlier)],
        "link": request.build_absolute_uri(rules.get_absolute_url()),
    }
    if (user := request.user).is_authenticated:
        context |= {
            "may_change": rules.is_kept_by(user),
            "own_group": user.tabletop_groups.filter(pk=rules.group_id or 0).first(),
            "copy_form": KeeperForm(user=user),
        }
    return render(request, "encounters/house_rules/detail.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: HttpRequest, key: str) -> HttpResponse:
    """`?version=` starts from an earlier one, which is how a set goes back to it."""
    rules = _kept(request, key)
    version = _version(request, rules)
    form = RevisionForm(request.POST or None, rules, version.options_today)
    stamps.guard(request, form, stamps.facts_of(rules, *_EDITED))
    if form.is_valid():
        try:
            with house_rules.changing(account(request), rules) as stored:
                stamps.require_unchanged(request, stamps.facts_of(stored, *_EDITED))
                house_rules.revise(account(request), stored, form.rules.value, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(rules)
    context = {"form": form, "system": rules.system, "rules": rules, "version": version}
    return render(request, "encounters/house_rules/edit.html", context)


@require_POST
@login_required
def copy(request: HttpRequest, key: str) -> HttpResponse:
    user, version = account(request), _version(request, get_object_or_404(HouseRules, key=key))
    group = cleaned(KeeperForm(request.POST, user=user))["group"]
    twin = house_rules.copy(user, version, group or user)
    messages.success(request, "This is the copy, and it is saved. Change what you like.")
    return redirect(twin)


@require_POST
@login_required
def set_default(request: HttpRequest, key: str, is_default: bool) -> HttpResponse:
    rules = _kept(request, key)
    house_rules.set_default(account(request), rules, is_default=is_default)
    return redirect(rules)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest, key: str) -> HttpResponse:
    rules = _kept(request, key)
    stamps.require_unchanged(request, stamps.facts_of(rules, *_DELETED))
    if request.method != "POST":
        return render(request, "encounters/house_rules/delete.html", {"rules": rules})
    with house_rules.changing(account(request), rules) as stored:
        stamps.require_unchanged(request, stamps.facts_of(stored, *_DELETED))
        house_rules.delete(account(request), stored)
    messages.success(request, f"Deleted “{rules}”.")
    return redirect("house-rules-index")


def _kept(request: HttpRequest, key: str) -> HouseRules:
    rules = get_object_or_404(HouseRules, key=key)
    if not rules.is_kept_by(account(request)):
        who = "their group's GMs" if rules.group_id else "their owner"
        raise NotAllowed(f"Only {who} can change these house rules. You can change a copy.")
    return rules


def _version(request: HttpRequest, rules: HouseRules) -> Version:
    try:
        return rules.versions.get(number=request.GET.get("version", rules.latest))
    except (ValueError, Version.DoesNotExist):
        raise Http404 from None
