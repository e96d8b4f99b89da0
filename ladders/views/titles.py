from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters.forms.errors import cleaned
from encounters.guards import stamps
from encounters.models import Encounter, Membership
from encounters.people import account
from encounters.refusals import Refused
from encounters.views.lookups import membership_or_404
from encounters.views.systems import system_for
from ladders.actions import titles
from ladders.forms import AwardForm, ChallengeForm, TitleForm
from ladders.reigns import Line
from rulesets import registry


def _find(
    request: HttpRequest, code: str, pk: int, *, as_gm: bool = False
) -> tuple[Membership, Line]:
    own = membership_or_404(request, code, as_gm=as_gm)
    line = Line(get_object_or_404(own.group.titles, pk=pk))
    held = f"{line.holder} holds the title now." if line.holder else "The title is vacant now."
    stamps.require_unchanged(request, {held: line.holder and line.holder.pk})
    return own, line


@require_POST
@login_required
def create(request: HttpRequest, code: str, ruleset: str) -> HttpResponse:
    group = membership_or_404(request, code, as_gm=True).group
    name = cleaned(TitleForm(request.POST))["name"]
    return redirect(titles.create(account(request), group, system_for(request, ruleset), name))


@require_safe
@login_required
@never_cache
def detail(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    own, line = _find(request, code, pk)
    tables = Encounter.objects.defer("fight").in_bulk([reign.won_at for reign in line.reigns])
    context: dict[str, Any] = {
        "group": own.group,
        "own": own,
        "line": line,
        "title": line.title,
        "system": registry.find(line.title.ruleset),
        "reigns": [(reign, tables.get(reign.won_at)) for reign in reversed(line.reigns)],
        "challenge": ChallengeForm(title=line.title, user=own.user),
        "award": AwardForm(title=line.title),
    }
    try:
        context["defender"] = titles.defender(line, own.user)
    except Refused as refusal:
        context |= {"why_not": str(refusal), "needs_rival": isinstance(refusal, titles.NoRival)}
    if line.holder:
        context["is_held_up"] = titles.as_defender(line.title, line.holder) is None
    return render(request, "ladders/title.html", context)


@require_POST
@login_required
def challenge(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    own, line = _find(request, code, pk)
    character = cleaned(ChallengeForm(request.POST, title=line.title, user=own.user))["character"]
    return redirect(titles.challenge(own.user, line.title, character))


@require_POST
@login_required
def award(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    own, line = _find(request, code, pk, as_gm=True)
    data = cleaned(AwardForm(request.POST, title=line.title))
    titles.award(own.user, line.title, data["holder"], data["reason"])
    return redirect(line.title)


@require_POST
@login_required
def abolish(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    own, line = _find(request, code, pk, as_gm=True)
    titles.abolish(own.user, line.title)
    messages.success(request, f"“{line.title}” is abolished.")
    return redirect("ladder", code, line.title.ruleset)
