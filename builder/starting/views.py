from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from builder.editor.links import link_to
from encounters.actions import rulebooks
from encounters.models import StoredRulebook
from encounters.people import Person, User
from encounters.refusals import Refused
from rulesets.rulebooks import RulebookSystem
from rulesets.rulebooks.rules import rules_of

from .answers import GRID
from .forms import StartForm


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    """The address can hold the answers, which is how they come back from signing up."""
    form, user, status = StartForm(request.POST or request.GET), Person.of(request).user, 200
    is_finishing = request.method == "POST" and "preview" not in request.POST
    sections = rules_of(form.system) if form.is_valid() else []
    if is_finishing and form.is_valid():
        if not user:
            return _sign_up_first(request, form)
        try:
            rulebook = _keep(user, form.system)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            return _begin(request, rulebook, has_grid=form.cleaned_data["play"] == "grid")
    elif is_finishing:
        status = 422
    page = "preview" if "HX-Request" in request.headers else "page"
    context = {"form": form, "sections": sections, "is_back": "back" in request.GET}
    return render(request, f"builder/starting/{page}.html", context, status=status)


@transaction.atomic
def _keep(user: User, system: RulebookSystem) -> StoredRulebook:
    rulebook = rulebooks.create(user, system.name)
    rulebooks.publish(user, rulebook, system.rulebook, "Made from the four questions.")
    return rulebook


def _begin(request: HttpRequest, rulebook: StoredRulebook, *, has_grid: bool) -> HttpResponse:
    if has_grid:
        messages.success(request, "Type or paste what each move does against each, then publish.")
        return redirect(link_to(rulebook.key, ("tables", GRID)))
    messages.success(request, f"{rulebook.name} is ready to play.")
    return redirect(rulebook)


def _sign_up_first(request: HttpRequest, form: StartForm) -> HttpResponse:
    messages.info(request, "A rulebook is kept in an account. Your answers will be waiting.")
    back = reverse("builder-start", query=form.changes() | {"back": 1})
    return redirect(reverse("account_signup", query={"next": back}))
