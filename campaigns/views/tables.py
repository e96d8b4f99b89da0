"""What a table's own page leads to: its recap, its awards, and the next hunt."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.actions import awards, campaigns, chapters, seating
from campaigns.forms import FirstChapterForm, SpoilsForm
from campaigns.models import Campaign, Chapter
from campaigns.recaps import recap_of
from encounters.exports import discord
from encounters.exports.markup import BBCODE, MARKDOWN
from encounters.people import account
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.viewers import Viewer
from encounters.views.exports import of_a_log
from encounters.views.table import table_action
from rulesets.engine.text import listed

from .lookups import posted_id


@of_a_log
def recap(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.encounter.system.is_refereed:
        raise Http404
    if not viewer.encounter.is_finished:
        raise Stale("There is no recap until the fight is over.")
    written_in = recap_of(viewer).written_in
    context = {
        "viewer": viewer,
        "heading": "Recap",
        "fragment": "encounters/exports/round.html",
        "round": "recap",
        "texts": {markup.name: written_in(markup) for markup in (MARKDOWN, BBCODE)},
        "pieces": list(discord.messages([written_in(discord.DISCORD)])),
    }
    name = "round" if "HX-Request" in request.headers else "page"
    return render(request, f"encounters/exports/{name}.html", context)


@require_POST
@login_required
def next_hunt(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(chapters.next_hunt(Viewer.of(request, code)))


@table_action
def seat_member(request: HttpRequest, viewer: Viewer) -> None:
    seating.seat_member(viewer, posted_id(request, "member"))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def start_campaign(request: HttpRequest, code: str) -> HttpResponse:
    viewer, user = Viewer.of(request, code), account(request)
    encounter = viewer.encounter
    if not viewer.is_gm or encounter.system.is_refereed:
        raise NotAllowed("Only the GM of a party's table can start a campaign from it.")
    if chapter := Chapter.objects.at(encounter):
        raise Stale(f"This table is already a chapter of {chapter.campaign}.")
    homes = campaigns.homes(user, encounter)
    home = homes.filter(pk=encounter.group_id or 0).first() or homes.first()
    form = FirstChapterForm(
        request.POST if request.method == "POST" else None, groups=homes, initial={"group": home}
    )
    if form.is_valid():
        campaign = form.instance
        campaign.group = form.cleaned_data["group"]
        try:
            campaigns.start(user, campaign, viewer)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"This is chapter 1 of {campaign}.")
            return redirect(encounter)
    running = Campaign.objects.run_by(user)
    context = {"form": form, "back": encounter, "first": encounter, "running": running}
    return render(request, "campaigns/start.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def award(request: HttpRequest, code: str) -> HttpResponse:
    encounter, user = Viewer.of(request, code).encounter, account(request)
    if (chapter := Chapter.objects.at(encounter)) is None:
        raise Stale("This table isn't a chapter of any campaign.")
    if not chapter.campaign.is_run_by(user):
        raise NotAllowed("Only this campaign's GMs can do that.")
    came = [row.member for row in chapter.attendance.counted().select_related("member")]
    form = SpoilsForm(request.POST if request.method == "POST" else None, members=came)
    if form.is_valid():
        try:
            awards.give(user, chapter.campaign, chapter=chapter, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            names = [member.name for member in form.cleaned_data["members"]]
            messages.success(request, f"Awarded to {listed(names)}.")
            return redirect(request.path if "another" in request.POST else encounter)
    return render(request, "campaigns/award.html", {"form": form, "chapter": chapter})
