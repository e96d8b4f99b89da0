from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.actions import characters
from encounters.forms.characters import CharacterForm, SheetForm
from encounters.guards import stamps
from encounters.models import Character
from encounters.people import account
from encounters.refusals import Refused

from .systems import offered, readable_system

_EDITED = ("name", "colour", "sheet", "portrait")


def _own(request: HttpRequest, pk: int) -> Character:
    return get_object_or_404(Character.objects.with_record(), pk=pk, owner=account(request))


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    own = Character.objects.filter(owner=account(request)).with_record().prefetch_related("left_at")
    page = Paginator(own.order_by("is_retired", "name", "pk"), 60).get_page(request.GET.get("page"))
    context = {"characters": page, "systems": offered(request)}
    return render(request, "encounters/characters/index.html", context)


@require_safe
@login_required
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    character = _own(request, pk)
    fights = character.seats.filter(in_fight=True).select_related("encounter").order_by("-pk")
    context = {
        "character": character,
        "fights": Paginator(fights, 30).get_page(request.GET.get("page")),
        "marks": character.seats.exclude(mark="").values_list("mark", flat=True),
    }
    return render(request, "encounters/characters/detail.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def create(request: HttpRequest, ruleset: str) -> HttpResponse:
    system = readable_system(request, ruleset)
    return _edit(request, Character(owner=account(request), ruleset=system.key))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, _own(request, pk))


def _edit(request: HttpRequest, character: Character) -> HttpResponse:
    facts = stamps.facts_of(character, *_EDITED)
    to_mend = character.bring_forward()
    system, data = character.system, request.POST or None
    form = CharacterForm(data, request.FILES or None, instance=character)
    sheet = SheetForm(account(request), system, data, initial=character.sheet)
    if character.pk:
        stamps.guard(request, form, facts)
    if form.is_valid() & sheet.is_valid():
        try:
            with stamps.holding(request, character, *_EDITED):
                characters.save(form.character(sheet.value))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(_next(request) or character)
    shown = sheet.value if sheet.is_valid() else character.sheet
    context = {"character": character, "form": form, "sheet": sheet, "shown": shown}
    return render(request, "encounters/characters/edit.html", context | {"to_mend": to_mend})


def _next(request: HttpRequest) -> str:
    """The invitation that sent someone here to make a character."""
    url = request.GET.get("next", "")
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else ""


@require_POST
@login_required
def figures(request: HttpRequest, ruleset: str) -> HttpResponse:
    """What follows from a sheet, while it is being typed."""
    system = readable_system(request, ruleset)
    sheet = SheetForm(account(request), system, request.POST)
    context = {"system": system, "sheet": sheet, "shown": sheet.value if sheet.is_valid() else None}
    return render(request, "encounters/characters/figures.html", context)


@require_POST
@login_required
def take_starter(request: HttpRequest, ruleset: str) -> HttpResponse:
    for starter in characters.starters(account(request), readable_system(request, ruleset)):
        if starter.name == request.POST.get("name"):
            characters.save(starter)
            return redirect(starter)
    raise Http404


@require_POST
@login_required
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    twin = characters.copy(_own(request, pk))
    messages.success(request, "Copied. The copy has a record of its own.")
    return redirect("character-edit", twin.pk)


@require_POST
@login_required
def retire(request: HttpRequest, pk: int) -> HttpResponse:
    character = _own(request, pk)
    characters.retire(character, is_retired="bring_back" not in request.POST)
    return redirect(character)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    character = _own(request, pk)
    if request.method == "POST":
        characters.discard(character)
        messages.success(request, f"Deleted {character}.")
        return redirect("characters")
    context = {"character": character, "objection": characters.why_keep(character)}
    return render(request, "encounters/characters/delete.html", context)


@require_safe
@cache_control(private=True, max_age=365 * 24 * 60 * 60, immutable=True)
def portrait(request: HttpRequest, name: str) -> FileResponse:
    """The name is unguessable, and only those who may see the character are ever given it."""
    path = f"portraits/{name}.webp"
    if not Character.objects.filter(portrait=path).exists() or not default_storage.exists(path):
        raise Http404
    return FileResponse(default_storage.open(path), content_type="image/webp")
