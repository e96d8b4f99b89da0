from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from encounters.actions import trials
from encounters.actions.bot_tables import against_bots
from encounters.forms.choices import read_nonce
from encounters.forms.trials import SparringForm
from encounters.people import Person
from encounters.refusals import Refused
from encounters.table.viewers import Viewer
from encounters.throttle import client_address
from rulesets import registry
from rulesets.engine.runner import AnySystem
from rulesets.lab.bots import LEVELS
from rulesets.lab.line_ups import fairest_foe
from rulesets.rulebooks import RulebookSystem

from .systems import offered, system_for
from .table import table_action


@require_safe
def sparring(request: HttpRequest) -> HttpResponse:
    system = _named(request, request.GET.get("ruleset"))
    if not trials.can_spar(system):
        raise Http404
    form = SparringForm(user=Person.of(request).user, system=system, initial=request.GET.dict())
    return _page(request, system, form)


@require_POST
def trial(request: HttpRequest) -> HttpResponse:
    system, person = _named(request, request.POST.get("ruleset")), Person.of(request)
    if not trials.can_spar(system):
        return _among_bots(request, system)
    form = SparringForm(request.POST, user=person.user, system=system)
    if not form.is_valid():
        return _page(request, system, form, status=422)
    trials.count_trial(person, client_address(request))
    picked = form.cleaned_data
    try:
        encounter = trials.spar(
            Person.admit(request),
            picked["character"],
            picked["rival"],
            bot=picked["bot"],
            nonce=read_nonce(request.POST),
        )
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return _page(request, system, form, status=refusal.status)
    return redirect(encounter)


@table_action
def spar_again(request: HttpRequest, viewer: Viewer, seat: int) -> HttpResponse:
    trials.count_trial(viewer.person, client_address(request))
    level, nonce = request.POST.get("level", ""), read_nonce(request.POST)
    return redirect(trials.spar_again(viewer, seat, level, nonce=nonce))


def _among_bots(request: HttpRequest, system: AnySystem) -> HttpResponse:
    """For a rulebook of a party, or of more than two."""
    if not isinstance(system, RulebookSystem):
        raise Http404
    trials.count_trial(Person.of(request), client_address(request))
    person, nonce = Person.admit(request), read_nonce(request.POST)
    foe = fairest_foe(system)  # before any table is locked
    return redirect(against_bots(person, system, level=LEVELS[0], foe=foe, nonce=nonce))


def _duels(request: HttpRequest, system: AnySystem) -> list[AnySystem]:
    return [each for each in offered(request, system) if trials.can_spar(each)]


def _named(request: HttpRequest, key: str | None) -> AnySystem:
    return system_for(request, key or registry.offered_keys()[0])


def _page(
    request: HttpRequest, system: AnySystem, form: SparringForm, status: int = 200
) -> HttpResponse:
    context = {
        "system": system,
        "systems": _duels(request, system),
        "form": form,
        "days": trials.KEPT_FOR.days,
    }
    return render(request, "encounters/lab/sparring.html", context, status=status)
