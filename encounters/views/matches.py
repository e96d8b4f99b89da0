"""An organiser's match, and a player's change of fighter for it."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from encounters.actions import matches
from encounters.forms.fighters import able_fighters
from encounters.forms.matches import MatchForm
from encounters.forms.table_rules import REDRAW, Preset, TableRulesForm
from encounters.models import Group
from encounters.people import account
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.systems import is_open_to, offered_in
from encounters.table.viewers import Viewer
from rulesets.engine.runner import AnySystem

from .lookups import membership_or_404, system_or_404
from .table import table_action


def system_for_two(group: Group, key: str) -> AnySystem:
    if is_open_to(group, key) and matches.suits_a_match(system := system_or_404(key)):
        return system
    raise Http404


@require_safe
@login_required
def choose_system(request: HttpRequest, code: str, heading: str = "Make a match") -> HttpResponse:
    """Each system leads to the address below this one."""
    group = membership_or_404(request, code, as_gm=True).group
    systems = list(filter(matches.suits_a_match, offered_in(group)))
    context = {"group": group, "heading": heading, "systems": systems}
    return render(request, "encounters/matches/systems.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def make(request: HttpRequest, code: str, ruleset: str) -> HttpResponse:
    group = membership_or_404(request, code, as_gm=True).group
    user, data = account(request), request.POST or None
    system, preset = system_for_two(group, ruleset), Preset.of_group(group, ruleset)
    form, rules = MatchForm(data, group=group), TableRulesForm(data, user, system, preset=preset)
    is_settled = rules.settle(preset)
    if REDRAW in request.POST:
        return render(request, "encounters/house_rules/table_rules.html", {"form": rules.redrawn()})
    if form.is_valid() and is_settled:
        terms, players = form.instance, (form.cleaned_data["one"], form.cleaned_data["other"])
        terms.ruleset, terms.options, terms.house_rules = system.key, rules.value, rules.edition
        try:
            return redirect(matches.make(user, terms, *players))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"group": group, "system": system, "form": form, "rules": rules}
    return render(request, "encounters/matches/make.html", context)


@table_action
def send_instead(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    if (user := viewer.person.user) is None:
        raise NotAllowed("Only a seat's player can change its fighter.")
    fighters = able_fighters(user, viewer.encounter.system, with_npcs=False)
    if (character := fighters.get(request.POST.get("character", ""))) is None:
        raise Stale("That character can't fight for you here. Choose another.")
    matches.send_instead(viewer, seat, character)
