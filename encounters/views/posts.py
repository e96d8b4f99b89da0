"""Writing at a table. Without JavaScript, a preview or a refusal is a page that keeps the text."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.actions import posts, rolls
from encounters.forms.choices import read_nonce
from encounters.forms.posts import read_speaker
from encounters.guards import stamps
from encounters.models import Post
from encounters.refusals import NotAllowed, Refused
from encounters.table.viewers import Viewer

from .table import table_action, update


@require_POST
def write(request: HttpRequest, code: str) -> HttpResponse:
    viewer, is_htmx = _writer(request, code), "HX-Request" in request.headers
    text, speaker = request.POST.get("text", ""), request.POST.get("speaker", "")
    draft: dict[str, object] = {"text": text, "speaker": speaker}
    try:
        if "preview" in request.POST:
            words, wishes = rolls.in_post(text)
            return _draft_page(request, viewer, draft | {"preview": words, "wishes": wishes})
        voice, seat_id = read_speaker(speaker)
        rolls.write(viewer, text, voice=voice, seat_id=seat_id, nonce=read_nonce(request.POST))
    except Refused as refusal:
        if is_htmx:
            raise
        return _draft_page(request, viewer, draft | {"error": refusal}, refusal.status)
    return update(request, Viewer.of(request, code)) if is_htmx else redirect("table", code)


@require_safe
def speakers(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "encounters/posts/speakers.html", {"viewer": _writer(request, code)})


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    viewer = Viewer.of(request, code)
    post = get_object_or_404(viewer.encounter.posts, pk=pk)
    if not post.is_by(viewer.person):
        raise Http404
    text = request.POST.get("text", post.shown_text)
    draft = {"text": text, "post": post, "back": _way_back(request, viewer, post)}
    try:
        stamps.require_unchanged(request, stamps.facts_in({"text": post.shown_text}))
        if request.method != "POST":
            return _draft_page(request, viewer, draft)
        if "preview" in request.POST:
            return _draft_page(request, viewer, draft | {"preview": posts.tidy(text)})
        posts.edit(viewer, pk, text, was=post.text)
    except Refused as refusal:
        return _draft_page(request, viewer, draft | {"error": refusal}, refusal.status)
    return redirect(_way_back(request, viewer, post))


@table_action
def set_hidden(
    request: HttpRequest, viewer: Viewer, pk: int, is_hidden: bool
) -> HttpResponse | None:
    post = get_object_or_404(viewer.encounter.posts, pk=pk)
    posts.set_hidden(viewer, pk, is_hidden=is_hidden)
    return None if "HX-Request" in request.headers else redirect(_way_back(request, viewer, post))


@table_action
def pass_scene(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    posts.pass_scene(viewer, seat)


@table_action
def waive_scenes(request: HttpRequest, viewer: Viewer) -> None:
    posts.waive_scenes(viewer)


def _writer(request: HttpRequest, code: str) -> Viewer:
    viewer = Viewer.of(request, code)
    if not viewer.is_at_table:
        raise NotAllowed("Only those at this table can post.")
    return viewer


def _draft_page(
    request: HttpRequest, viewer: Viewer, draft: dict[str, object], status: int = 200
) -> HttpResponse:
    name = "preview" if "HX-Request" in request.headers else "draft"
    context = {"viewer": viewer, "encounter": viewer.encounter, **draft}
    return render(request, f"encounters/posts/{name}.html", context, status=status)


def _way_back(request: HttpRequest, viewer: Viewer, post: Post) -> str:
    if request.GET.get("from") != "log":
        return reverse("table", args=[viewer.code])
    sequence = post.entry.sequence
    return reverse(
        "log", args=[viewer.code], query={"entry": sequence}, fragment=f"entry-{sequence}"
    )
