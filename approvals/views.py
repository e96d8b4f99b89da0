from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.actions.groups import as_gm
from encounters.forms.errors import cleaned
from encounters.guards import stamps
from encounters.models import Group
from encounters.refusals import NotAllowed, Refused
from encounters.table.systems import is_open_to
from encounters.views.lookups import membership_or_404, system_or_404

from . import actions
from .display import Standing, standings
from .forms import NoteForm, StandardForm, SubmitForm
from .models import Standard, State

ROWS_A_PAGE = 25


def _standard(group: Group, ruleset: str) -> Standard:
    """Unsaved, if the group has never asked anything of this system."""
    if standard := group.standards.filter(ruleset=ruleset).first():
        return standard
    if is_open_to(group, ruleset) and system_or_404(ruleset).starts_by_challenge:
        return Standard(group=group, ruleset=ruleset)
    raise Http404


def _facts(standard: Standard) -> dict[str, object]:
    facts = stamps.facts_of(standard, "needs_approval", "trusts_starters")
    system = standard.system
    return facts | {"The caps have changed.": standard.caps_under(system).in_words(system)}


@require_safe
@login_required
@never_cache
def index(request: HttpRequest, code: str, ruleset: str) -> HttpResponse:
    own = membership_or_404(request, code)
    standard = _standard(own.group, ruleset)
    system = standard.system
    context: dict[str, Any] = {"group": own.group, "own": own, "standard": standard}
    if standard.is_in_force:
        characters = list(SubmitForm(None, own.user, system).characters.values())
        page = Paginator(characters, ROWS_A_PAGE).get_page(request.GET.get("yours"))
        caps = standard.caps_under(system).in_words(system)
        context |= {"caps": caps, "own_page": page, "yours": standings(standard, page)}
    if own.is_gm and standard.needs_approval:
        waiting_first = Case(When(state=State.WAITING, then=0), default=1)
        rows = standard.submissions.select_related("character__owner", "version")
        rows = rows.order_by(waiting_first, "updated_at", "pk")
        listing = Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
        submitted = [Standing(standard, each.character, each) for each in listing]
        context |= {"page": listing, "submitted": submitted}
    return render(request, "approvals/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def rules(request: HttpRequest, code: str, ruleset: str) -> HttpResponse:
    own = membership_or_404(request, code, as_gm=True)
    standard = _standard(own.group, ruleset)
    form = StandardForm(request.POST if request.method == "POST" else None, standard)
    stamps.guard(request, form, _facts(standard))
    if form.is_valid():
        ticks = {name: form.cleaned_data[name] for name in ("needs_approval", "trusts_starters")}
        try:
            with as_gm(own.user, own.group) as group:
                stamps.require_unchanged(request, _facts(_standard(group, ruleset)))
                actions.set_standard(own.user, group, form.system, form.caps, **ticks)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(standard)
    context = {"group": own.group, "standard": standard, "form": form}
    return render(request, "approvals/rules.html", context)


@require_POST
@login_required
def submit(request: HttpRequest, code: str, ruleset: str) -> HttpResponse:
    own = membership_or_404(request, code)
    standard = get_object_or_404(own.group.standards, ruleset=ruleset)
    character = cleaned(SubmitForm(request.POST, own.user, standard.system))["character"]
    return redirect(actions.submit(own.user, standard, character))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def sheet(request: HttpRequest, code: str, ruleset: str, pk: int) -> HttpResponse:
    """For its player and the group's GMs. A GM's verdict is posted here."""
    own = membership_or_404(request, code, as_gm=request.method == "POST")
    standard = get_object_or_404(own.group.standards, ruleset=ruleset)
    readable = standard.submissions.all() if own.is_gm else own.submissions.all()
    submission = readable.filter(standard=standard, character=pk).first()
    if submission is None:  # Lines in an inbox outlive it.
        return render(request, "approvals/gone.html", {"standard": standard}, status=404)
    form = NoteForm(request.POST or None)
    state = {f"It is now {submission.get_state_display().lower()}.": submission.state}
    stamps.guard(request, form, stamps.facts_in(submission.sheet.values) | state)
    if form.is_valid():
        verdicts = {"approve": actions.approve, "send_back": actions.send_back}
        try:
            if (give := verdicts.get(request.POST.get("verdict", ""))) is None:
                raise Refused("Approve it, or send it back.")
            give(own.user, submission, form.cleaned_data["note"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            submission.refresh_from_db()
            said = submission.get_state_display().lower()
            messages.success(request, f"{submission.character} is {said}.")
            return redirect(standard.submissions.filter(state=State.WAITING).first() or standard)
    standing = Standing(standard, submission.character, submission)
    context = {"own": own, "standard": standard, "standing": standing, "form": form}
    return render(request, "approvals/sheet.html", context)


@require_POST
@login_required
def withdraw(request: HttpRequest, code: str, ruleset: str, pk: int) -> HttpResponse:
    own = membership_or_404(request, code)
    submission = own.submissions.filter(standard__ruleset=ruleset, character=pk).first()
    if submission is None:
        raise NotAllowed("You have no such character submitted here.")
    actions.withdraw(own.user, submission)
    messages.success(request, f"{submission.character} is withdrawn.")
    return redirect(submission.standard)
