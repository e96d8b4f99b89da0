from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from encounters.forms.rosters import RosterForm
from encounters.models import Monster
from encounters.models.fields import STORED
from encounters.people import User, account
from encounters.refusals import Refused
from encounters.rosters.importing import import_roster
from encounters.rosters.plans import Plan
from encounters.rosters.shelves import by_kind, rosters
from encounters.rosters.writing import export_csv, sample_csv
from encounters.throttle import throttle

READINGS_AN_HOUR = 200


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def import_file(request: HttpRequest) -> HttpResponse:
    user = account(request)
    if request.method != "POST":
        form = RosterForm(initial={"roster": request.GET.get("roster")}, owner=user)
        on_offer = _on_offer(user)
        first = [each for each in on_offer if each["count"] or not each["kind"]]
        rest = [each for each in on_offer if each not in first]
        context = {"form": form, "rosters": first, "more_rosters": rest}
        return render(request, "encounters/rosters/import.html", context)

    throttle(f"roster:{user.pk}", limit=READINGS_AN_HOUR, per=timedelta(hours=1), what="imports")
    form, plan = RosterForm(request.POST, request.FILES, owner=user), None
    if form.is_valid() and form.reading:
        if "previewed" in request.POST:
            try:
                plan = import_roster(user, form.reading, previewed=request.POST["previewed"])
            except Refused as refusal:
                form.add_error(None, str(refusal))
            else:
                messages.success(request, f"Imported: {plan.summary}.")
                roster = rosters(user)[form.cleaned_data["roster"]]
                is_bestiary = roster.shelves[0].model is Monster
                return redirect("gm:encounters_monster_changelist" if is_bestiary else "characters")
        plan = Plan(form.reading, user)
    return render(request, "encounters/rosters/preview.html", {"form": form, "plan": plan})


@require_safe
@login_required
@never_cache
def export(request: HttpRequest, key: str) -> HttpResponse:
    roster = rosters(account(request)).get(key)
    if roster is None:
        raise Http404
    stem = slugify(roster.name, allow_unicode=True) if key.startswith(STORED) else key
    disposition = content_disposition_header(as_attachment=True, filename=f"{stem}.csv")
    return HttpResponse(
        export_csv(roster, account(request)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def _on_offer(user: User) -> list[dict[str, Any]]:
    return [
        {
            "roster": roster,
            "kind": kind,
            "count": roster.shelves[0].owned_by(user).count(),
            "sample": sample_csv(roster),
        }
        for kind, of_kind in by_kind(rosters(user)).items()
        for roster in of_kind
    ]
