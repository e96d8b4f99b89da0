from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import party, story
from campaigns.actions import awards, members
from campaigns.forms import AwardForm, TextForm
from campaigns.models import Award, PartyMember
from encounters.guards import stamps
from encounters.people import Person, account
from encounters.refusals import Refused

from .lookups import posted_id, to_read, to_run


def _to_run(request: HttpRequest, code: str, pk: int) -> PartyMember:
    return get_object_or_404(to_run(request, code).party, pk=pk)


def _award_to_run(request: HttpRequest, code: str, award_id: int) -> Award:
    return get_object_or_404(Award, pk=award_id, member__campaign=to_run(request, code))


@require_safe
@never_cache
def page(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    """Its own player can still read it after leaving the party or the group."""
    person = Person.of(request)
    if not person.keys:
        return redirect_to_login(request.path)
    own = PartyMember.objects.played_by(person).filter(campaign__code=code, pk=pk).first()
    member = own or get_object_or_404(to_read(request, code).party, pk=pk)
    return _render(request, member, AwardForm())


def _render(request: HttpRequest, member: PartyMember, form: AwardForm) -> HttpResponse:
    campaign, person = member.campaign, Person.of(request)
    chapters = campaign.chapters_in_order()
    rows = {row.chapter_id: row for row in member.attendance.counted()}
    attended = [chapter for chapter in chapters if chapter.pk in rows]
    parts = {part.chapter: part for part in story.readable(attended, person)}
    by_id = {chapter.pk: chapter for chapter in chapters}
    every_award = [
        (award, by_id.get(award.chapter_id or 0))
        for award in member.awards.prefetch_related("history__by")
    ]
    context = {
        "campaign": campaign,
        "member": member,
        "form": form,
        "carried": party.brought(campaign, chapters, [member]).get(member.pk),
        "last_ending": next((c for c in attended[::-1] if c.encounter.is_finished), None),
        "held": [pair for pair in every_award if pair[0].is_held],
        "former": [pair for pair in every_award if not pair[0].is_held],
        "attended": [(c, parts.get(c), rows[c.pk].left_with) for c in attended],
        "sees_campaign": campaign.is_open_to(person),
        "is_gm": campaign.is_run_by(person.user),
        "others": campaign.party.filter(ruleset=member.ruleset)
        .exclude(attendance__chapter__in=attended)
        .exclude(pk=member.pk)
        .select_related("user"),
    }
    return render(request, "campaigns/member.html", context)


@require_POST
@login_required
def give(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    member, form = _to_run(request, code, pk), AwardForm(request.POST)
    if form.is_valid():
        try:
            awards.give(account(request), member.campaign, [member], **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(member)
    return _render(request, member, form)


@require_POST
@login_required
def set_in_party(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    member = _to_run(request, code, pk)
    members.set_in_party(account(request), member, is_in_party="bring_back" in request.POST)
    return redirect(member)


@require_POST
@login_required
def heal(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    member = _to_run(request, code, pk)
    members.heal(account(request), member, posted_id(request, "chapter"))
    return redirect(member)


@require_POST
@login_required
def merge(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    member = _to_run(request, code, pk)
    members.merge(account(request), member, posted_id(request, "other"))
    return redirect(member)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit_award(request: HttpRequest, code: str, award_id: int) -> HttpResponse:
    award = _award_to_run(request, code, award_id)
    form = TextForm(
        request.POST if request.method == "POST" else None, initial={"text": award.text}
    )
    stamps.guard(request, form, stamps.facts_of(award, "text"))
    if form.is_valid():
        try:
            awards.edit(account(request), award, form.cleaned_data["text"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(award.member)
    return render(request, "campaigns/edit_award.html", {"award": award, "form": form})


@require_POST
@login_required
def set_held(request: HttpRequest, code: str, award_id: int) -> HttpResponse:
    award = _award_to_run(request, code, award_id)
    awards.set_held(account(request), award, is_held="give_back" in request.POST)
    return redirect(award.member)
