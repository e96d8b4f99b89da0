from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.actions import lab
from encounters.forms.lab import PlanForm
from encounters.lab.comparisons import Comparison
from encounters.lab.jobs import KEPT_FOR
from encounters.lab.reports import Report, SweepReport, link_to, title_of
from encounters.lab.solutions import SolutionReport
from encounters.lab.surveys import SurveyReport
from encounters.models.lab import Run
from encounters.people import Person
from encounters.refusals import Refused
from encounters.throttle import client_address
from rulesets import registry
from rulesets.engine.contract import Illegal
from rulesets.lab.plans import Plan

from .positions import position_page
from .systems import offered, readable_system

RUNS_LISTED = 8


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def bench(request: HttpRequest) -> HttpResponse:
    """The set-up is in the address. A post starts a run of the changed one, or moves to it."""
    person, plan, status = Person.of(request), _plan_asked_for(request), 200
    if "as_it_is" in request.POST:
        return _run_as_it_is(request, plan)
    form = PlanForm(request.POST or None, plan, person.user)
    if "link" in request.POST:
        return _link(form)
    if form.is_valid():
        try:
            if "run" not in request.POST and "solve" not in request.POST:
                return redirect(link_to(form.plan()))
            start = lab.solve if "solve" in request.POST else lab.start
            return redirect(start(Person.admit(request), client_address(request), form.plan()))
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = 200 if "HX-Request" in request.headers else refusal.status
    runs = Run.objects.filter(owner__in=person.keys).defer("findings").order_by("-pk")
    context = {
        "form": form,
        "plan": plan,
        "link": link_to(plan),
        "system": plan.system,
        "systems": offered(request, plan.system),
        "budget": lab.budget_of(person),
        "larger_budget": lab.ACCOUNT,
        "runs": runs[:RUNS_LISTED],
    }
    return render(request, "encounters/lab/bench.html", context, status=status)


@require_safe
@never_cache
def run_page(request: HttpRequest, key: str) -> HttpResponse:
    """For anyone with the link, which can't be guessed."""
    run = _run(key)
    plan = run.task.plan
    context = {"run": run, "plan": plan, "fights": None if run.is_solving else run.task.fights}
    if run.is_live:
        context |= {"ahead": run.ahead, "is_own": run.owner in Person.of(request).keys}
    if "HX-Request" in request.headers:
        if run.is_live:
            return render(request, "encounters/lab/progress.html", context)
        return HttpResponse(headers={"HX-Refresh": "true"})
    if run.most_seconds < lab.ACCOUNT.seconds:
        context["larger_budget"] = lab.ACCOUNT
    if run.findings.survey:
        context["survey"] = SurveyReport(run.findings.survey)
    if run.findings.solution:
        context["report"] = SolutionReport(run.findings.solution)
    elif not run.is_live and run.findings.fights:
        kind = SweepReport if plan.sweep else Report if plan.against is None else Comparison
        context["report"] = kind(plan, run.findings)
    context |= {"setup_link": link_to(plan), "expires": run.created_at + KEPT_FOR}
    return render(request, "encounters/lab/run.html", context)


@require_safe
@never_cache
def position(request: HttpRequest, key: str) -> HttpResponse:
    run = _run(key)
    plan = run.task.plan
    context = {"title": title_of(plan), "back": run.get_absolute_url(), "again": link_to(plan)}
    return position_page(request, plan.setup, context)


@require_POST
def cancel(request: HttpRequest, key: str) -> HttpResponse:
    run = _run(key)
    lab.cancel(Person.of(request), run)
    return redirect(run)


def _run_as_it_is(request: HttpRequest, plan: Plan) -> HttpResponse:
    """For a button on another page. If it can't be run, its set-up is there to mend."""
    person, address = Person.admit(request), client_address(request)
    try:
        if request.POST["as_it_is"] == "survey":
            return redirect(lab.solve(person, address, plan, only_surveys=True))
        return redirect(lab.start(person, address, plan))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(link_to(plan))


def _link(form: PlanForm) -> HttpResponse:
    """For the page's script, which keeps the address up with the form."""
    try:
        if form.is_valid():
            return HttpResponse(link_to(form.plan()), content_type="text/plain")
        why = "Something above needs mending first. Apply changes shows what."
    except Refused as refusal:
        why = str(refusal)
    return HttpResponse(why, content_type="text/plain; charset=utf-8", status=422)


def _run(key: str) -> Run:
    return get_object_or_404(Run, key=key, is_estimate=False)


def _plan_asked_for(request: HttpRequest) -> Plan:
    if "setup" not in request.GET:
        key = request.GET.get("ruleset") or registry.offered_keys()[0]
        return Plan.usual(readable_system(request, key))
    try:
        plan = Plan.unpack(request.GET["setup"])
    except Illegal as error:
        raise Refused(f"The set-up in this link can't be used. {error}") from None
    readable_system(request, plan.ruleset)
    return plan
