"""Finding a rulebook, and getting one of your own by a copy or an upload."""

from dataclasses import dataclass
from typing import Any, Self

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import Prefetch, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.actions import rulebooks, trials
from encounters.forms.rulebooks import UploadForm
from encounters.models import RulebookVersion, StoredRulebook
from encounters.people import Person, account
from encounters.refusals import Refused
from rulesets import registry
from rulesets.catalogue import catalogue
from rulesets.rulebooks import RulebookSystem

from .systems import system_for

A_PAGE = 12
LONGEST_SEARCH = 100
MOST_WORDS = 8


@dataclass(frozen=True)
class Book:
    """A shipped or a stored rulebook, as the library shows it."""

    system: RulebookSystem | None  # none, until it is published
    stored: StoredRulebook | None = None

    @property
    def url(self) -> str:
        if self.stored:
            return self.stored.get_absolute_url()
        assert self.system
        return reverse("rules", args=[self.system.key])

    @property
    def can_spar(self) -> bool:
        return self.system is not None and trials.can_spar(self.system)

    @classmethod
    def of(cls, stored: StoredRulebook, version: RulebookVersion | None) -> Self:
        return cls(version.system if version else None, stored)


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    user, stored = Person.of(request).user, StoredRulebook.objects
    search = request.GET.get("q", "").replace("\0", "")[:LONGEST_SEARCH]
    words = search.split()[:MOST_WORDS]
    own = stored.known_to(user) if user else stored.none()
    shipped = catalogue(registry.offered()).rest
    context = {
        "search": search,
        "own": _page(request, "own", own, words),
        "changeable": set(stored.kept_by(user).values_list("pk", flat=True)) if user else (),
        "listed": _page(request, "listed", stored.listed(), words),
        "shipped": [Book(system) for system in shipped if _is_about(system, words)],
    }
    return render(request, "encounters/rulebooks/library.html", context)


def _page(
    request: HttpRequest, section: str, rows: QuerySet[StoredRulebook], words: list[str]
) -> Page[Any]:
    for word in words:
        fields = ("name", "blurb", "credit", "owner__username", "group__name")
        rows = rows.filter(Q(*((f"{name}__icontains", word) for name in fields), _connector=Q.OR))
    latest = RulebookVersion.objects.current()
    rows = rows.select_related("owner", "group").order_by("-updated_at", "-pk")
    rows = rows.prefetch_related(Prefetch("versions", latest))
    page: Page[Any] = Paginator(rows, A_PAGE).get_page(request.GET.get(section))
    page.object_list = [Book.of(row, next(iter(row.versions.all()), None)) for row in page]
    return page


def _is_about(system: RulebookSystem, words: list[str]) -> bool:
    about = f"{system.name} {system.blurb} {system.book.credit}".casefold()
    return all(word.casefold() in about for word in words)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def upload(request: HttpRequest) -> HttpResponse:
    user, is_sent = account(request), request.method == "POST"
    form = UploadForm(*((request.POST, request.FILES) if is_sent else ()), user=user)
    if form.is_valid():
        try:
            rulebook = rulebooks.upload(user, form.content, form.cleaned_data["group"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(rulebook)
    context = {"form": form, "most_rulebooks": rulebooks.MOST_RULEBOOKS}
    return render(request, "encounters/rulebooks/upload.html", context)


@require_POST
@login_required
def copy(request: HttpRequest, key: str) -> HttpResponse:
    if not isinstance(system := system_for(request, key), RulebookSystem):
        raise Http404
    twin = rulebooks.copy(account(request), system)
    messages.success(request, "This is your copy, and it is saved. Change what you like.")
    return redirect("builder", twin.key)
