"""A finished duel's review, for whoever may read its log."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from encounters.actions import reviews
from encounters.lab.reviews import ReviewReport, is_finished_duel, is_offered, run_of
from encounters.people import Person
from encounters.refusals import Refused
from encounters.table.viewers import Viewer
from encounters.throttle import client_address


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, code: str) -> HttpResponse:
    """A post asks for one, where there is none."""
    viewer = Viewer.of(request, code)
    if not viewer.encounter.system.is_refereed:
        raise Http404
    if request.method == "POST":
        try:
            reviews.ask_for(viewer, Person.admit(request), client_address(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("review", code)
    run = run_of(viewer) if is_finished_duel(viewer.encounter) else None
    context = {"viewer": viewer, "encounter": viewer.encounter, "run": run, "address": request.path}
    if run and run.is_live:
        context |= {"ahead": run.ahead, "is_own": reviews.is_own(viewer.person, run)}
    if "HX-Request" in request.headers:
        if run and run.is_live:
            return render(request, "encounters/lab/progress.html", context)
        return HttpResponse(headers={"HX-Refresh": "true"})
    if run and run.findings.review:
        context["report"] = ReviewReport(run.findings.review)
    else:
        context["is_offered"] = is_offered(viewer)
    return render(request, "encounters/lab/review.html", context)


@require_POST
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    reviews.cancel(Viewer.of(request, code))
    return redirect("review", code)
