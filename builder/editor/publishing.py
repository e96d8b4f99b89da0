"""The page that makes the draft a version."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.actions import drafts
from builder.checking import verdict_on
from encounters.actions.following import left_behind
from encounters.forms.widgets import Lines
from encounters.models.rulebooks import NOTE_LENGTH
from encounters.refusals import Refused, Stale
from rulesets.rulebooks.changes import changes

from .page import page_of
from .views import draft_for


class PublishForm(forms.Form):
    note = forms.CharField(
        label="A note for players",
        help_text="If you like. It goes above the list of changes.",
        max_length=NOTE_LENGTH,
        required=False,
        widget=Lines(rows=2),
    )
    revision = forms.IntegerField(required=False, widget=forms.HiddenInput)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def publish(request: HttpRequest, key: str) -> HttpResponse:
    user, draft = draft_for(request, key)
    form = PublishForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        seen, note = form.cleaned_data["revision"], form.cleaned_data["note"]
        try:
            version = drafts.publish(
                user, draft.rulebook, draft.revision if seen is None else seen, note
            )
        except Stale as refusal:
            form.add_error(None, f"{refusal} Read this page again, then publish.")
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"Version {version.number} is published, and ready to play.")
            return redirect(draft.rulebook)
    verdict, current = verdict_on(draft.content), draft.rulebook.current
    context = {"rulebook": draft.rulebook, "draft": draft, "form": form, "current": current}
    if not verdict.system:
        context["faults"] = page_of(draft.data, "", verdict.problems, {}).faults
    elif current and current.digest == verdict.system.digest:
        context["is_unchanged"] = True
    elif current:
        context["changes"] = changes(current.system.book, verdict.system.book)
        context["left_behind"] = left_behind(draft.rulebook, verdict.system)
    return render(request, "builder/publish.html", context)
