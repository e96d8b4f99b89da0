"""Only for those who may change the rulebook."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.checking import verdict_on
from builder.editor.links import link_to
from builder.editor.views import draft_for
from encounters.actions import trials
from encounters.actions.bot_tables import against_bots
from encounters.forms.choices import read_nonce
from encounters.people import Person
from encounters.throttle import client_address
from encounters.views.positions import position_page
from rulesets import rulebooks
from rulesets.lab.sample_fight import usual_setup

from . import queue
from .reports import Report


@login_required
@require_POST
def spar(request: HttpRequest, key: str) -> HttpResponse:
    """With the draft as it stands. The table keeps its own copy."""
    verdict, person = verdict_on(draft_for(request, key)[1].content), Person.of(request)
    if not verdict.system:
        messages.warning(request, f"Mend this before you play. {verdict.problems[0]}")
        return redirect(link_to(key, verdict.problems[0].path))
    trials.count_trial(person, client_address(request))
    system = rulebooks.system_for(verdict.system.rulebook, key)
    return redirect(against_bots(person, system, nonce=read_nonce(request.POST)))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def playtest(request: HttpRequest, key: str) -> HttpResponse:
    """Of the latest version. A post asks for one, where there is none."""
    user, draft = draft_for(request, key)
    rulebook = draft.rulebook
    if request.method == "POST":
        queue.ask_for(user, rulebook)
        return redirect("builder-playtest", key)
    if not (version := rulebook.current):
        raise Http404
    page = "panel" if "HX-Request" in request.headers else "page"
    context = {"rulebook": rulebook, "report": Report(version)}
    return render(request, f"builder/playtests/{page}.html", context)


@login_required
@require_safe
def fight(request: HttpRequest, key: str, number: int, sequence: int) -> HttpResponse:
    """Of the version with this number: one that shows a fault, or that didn't end."""
    rulebook = draft_for(request, key)[1].rulebook
    report = Report(get_object_or_404(rulebook.versions, number=number))
    if not 1 <= sequence <= len(report.found.exhibits):  # Its playtest has been cleared away.
        return redirect("builder-playtest", key)
    sample = report.found.exhibits[sequence - 1]
    step_url = link_to(key, sample.fault.path if sample.fault else ("ending",))
    context = {"rulebook": rulebook, "report": report, "sample": sample, "step_url": step_url}
    return render(request, "builder/playtests/fight.html", context)


@login_required
@require_safe
@never_cache
def position(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """In the duel that the playtest of the version with this number solved."""
    rulebook = draft_for(request, key)[1].rulebook
    version = get_object_or_404(rulebook.versions, number=number)
    context = {
        "title": f"{rulebook.name}, version {number}",
        "back": reverse("builder-playtest", args=[key]),
        "again": reverse("lab", query={"ruleset": key}),
    }
    return position_page(request, usual_setup(version.system), context)
