from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import party, rosters, story
from campaigns.actions import campaigns, chapters
from campaigns.forms import CampaignForm, MonsterForm, spare_tables
from campaigns.models import Attendance, Campaign
from encounters.guards import stamps
from encounters.models.hunts import HUNT
from encounters.people import Person, account
from encounters.refusals import NotAllowed, Refused
from encounters.table.viewers import Viewer

from .lookups import posted_id, to_read, to_run


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def start(request: HttpRequest, code: str) -> HttpResponse:
    user = account(request)
    own = get_object_or_404(user.memberships, group__code=code)
    if not own.is_gm:
        raise NotAllowed("Only this group's GMs can start a campaign in it.")
    data = request.POST if request.method == "POST" else None
    form = CampaignForm(data, instance=Campaign(group=own.group))
    if form.is_valid():
        campaigns.start(user, form.instance)
        return redirect(form.instance)
    return render(request, "campaigns/start.html", {"form": form, "back": own.group})


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    person = Person.of(request)
    if not person.keys:
        return redirect_to_login(request.path)
    campaign = to_read(request, code)
    every_chapter = campaign.chapters_in_order()
    begun = [chapter for chapter in every_chapter if not chapter.encounter.is_open]
    members = list(party.with_awards(campaign.party.all()))
    carried = party.brought(campaign, every_chapter, members)
    attended = Attendance.objects.counted().filter(chapter__campaign=campaign)
    came = set(attended.values_list("member", "chapter"))
    parts = story.readable(every_chapter, person)
    context = {
        "campaign": campaign,
        "parts": parts,
        "unseen": len(every_chapter) - len(parts),
        "has_story": any(part.chapter in begun for part in parts),
        "begun": begun,
        "party": [(m, carried.get(m.pk)) for m in members if m.is_in_party],
        "attendance": [(m, [c for c in begun if (m.pk, c.pk) in came]) for m in members],
        "is_in_group": campaign.group.members.filter(pk=person.user_id or 0).exists(),
    }
    if person.user and campaign.is_run_by(person.user):
        context |= {
            "is_gm": True,
            "live": next((c for c in every_chapter if not c.encounter.is_finished), None),
            "next_number": len(every_chapter) + 1,
            "ruleset": members[0].ruleset if members else HUNT,
            "form": MonsterForm(user=person.user),
            "spare_tables": spare_tables(person.user, campaign),
        }
    return render(request, "campaigns/page.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: HttpRequest, code: str) -> HttpResponse:
    campaign, user = to_run(request, code), account(request)
    facts = stamps.facts_of(campaign, "name", "carries")
    form = CampaignForm(request.POST if request.method == "POST" else None, instance=campaign)
    stamps.guard(request, form, facts)
    if form.is_valid():
        campaigns.revise(user, campaign, **form.cleaned_data)
        return redirect(campaign)
    context = {
        "form": form,
        "campaign": campaign,
        "chapters": campaign.chapters_in_order(),
        "may_delete": campaigns.homes(user).filter(pk=campaign.group_id).exists(),
    }
    return render(request, "campaigns/edit.html", context)


@require_POST
@login_required
def delete(request: HttpRequest, code: str) -> HttpResponse:
    campaign = to_run(request, code)
    campaigns.delete(account(request), campaign)
    messages.success(request, f"{campaign} is deleted. Its tables are still here.")
    return redirect(campaign.group)


@require_POST
@login_required
def open_chapter(request: HttpRequest, code: str) -> HttpResponse:
    campaign, user = to_run(request, code), account(request)
    form = MonsterForm(request.POST, user=user)
    if not form.is_valid():
        raise Refused("That one isn't in your bestiary any more. Pick another.")
    return redirect(chapters.open_against(user, campaign, form.cleaned_data["monster"]))


@require_POST
@login_required
def add_chapter(request: HttpRequest, code: str) -> HttpResponse:
    campaign, user = to_run(request, code), account(request)
    theirs = (user.tables_run.all() | user.tables_co_run.all()).distinct()
    encounter = get_object_or_404(theirs, pk=posted_id(request, "table"))
    chapters.add(Viewer(encounter, Person(user)), campaign)
    return redirect(campaign)


@require_POST
@login_required
def take_out_chapter(request: HttpRequest, code: str) -> HttpResponse:
    campaign = to_run(request, code)
    chapters.take_out(account(request), campaign, posted_id(request, "chapter"))
    messages.success(request, "That table is no longer a chapter. Its log is unchanged.")
    return redirect(campaign)


@require_safe
@login_required
@never_cache
def export_party(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(
        rosters.export_party(to_run(request, code)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, "party.csv")},
    )
