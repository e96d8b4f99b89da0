from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters.actions.matches import suits_a_match
from encounters.forms.errors import cleaned
from encounters.models import Encounter
from encounters.models.fields import is_stored
from encounters.people import account
from encounters.table.systems import may_use
from encounters.views.lookups import membership_or_404, system_or_404
from encounters.views.systems import readable_system
from ladders import boards, fights, ratings
from ladders.actions import rulings, seasons
from ladders.forms import SeasonForm, VoidForm
from ladders.seasons import spans

ROWS_A_PAGE = 25


def _context(request: HttpRequest, code: str, ruleset: str) -> dict[str, Any]:
    own = membership_or_404(request, code)
    is_played = is_stored(ruleset) and own.group.encounters.filter(ruleset=ruleset).exists()
    system = system_or_404(ruleset) if is_played else readable_system(request, ruleset)
    if not system.starts_by_challenge:
        raise Http404
    every = spans(own.group)
    asked = (span for span in every if str(span.number) == request.GET.get("season"))
    season = next(asked, every[-1])
    return {
        "group": own.group,
        "own": own,
        "system": system,
        "can_be_played": may_use(own.user, system.key),
        "seasons": every,
        "season": season,
        "ladder": ratings.ladder(own.group, system.key, season),
    }


@require_safe
@login_required
@never_cache
def ladder(request: HttpRequest, code: str, ruleset: str) -> HttpResponse:
    context = _context(request, code, ruleset)
    group, query = context["group"], request.GET
    standings = Paginator(context["ladder"].ranked, ROWS_A_PAGE).get_page(query.get("standings"))
    bouts = fights.bouts(group, ruleset, context["season"]).order_by("-ended_at", "-pk")
    bouts = bouts.select_related("encounter", "ruled_by").defer("encounter__fight")
    context |= {
        "standings": standings,
        "rows": boards.rows(list(standings)),
        "bouts": Paginator(bouts, 10).get_page(query.get("fights")),
        "rulesets": boards.rulesets(group),
        "lines": boards.lines(group, ruleset),
        "can_have_titles": suits_a_match(context["system"]),
    }
    return render(request, "ladders/ladder.html", context)


@require_safe
@login_required
@never_cache
def character(request: HttpRequest, code: str, ruleset: str, pk: int) -> HttpResponse:
    context = _context(request, code, ruleset)
    if (standing := context["ladder"].by_id.get(pk)) is None:
        return render(request, "ladders/unrated.html", context, status=404)
    history = Paginator(standing.history[::-1], ROWS_A_PAGE).get_page(request.GET.get("page"))
    tables = Encounter.objects.defer("fight").in_bulk([rung.fight.table for rung in history])
    row, others = boards.rows([standing])[0], context["group"].members.exclude(pk=request.user.pk)
    context |= {
        "row": row,
        "rival": row.character and others.filter(pk=row.character.owner_id).first(),
        "curve": boards.curve(standing),
        "rivalries": boards.rivalries(standing),
        "page": history,
        "history": [(rung, tables.get(rung.fight.table)) for rung in history],
    }
    return render(request, "ladders/character.html", context)


@require_POST
@login_required
def set_void(request: HttpRequest, code: str, pk: int, is_void: bool) -> HttpResponse:
    group = membership_or_404(request, code, as_gm=True).group
    reason = cleaned(VoidForm(request.POST))["reason"]
    bout = rulings.set_void(account(request), group, pk, is_void=is_void, reason=reason)
    done = "is void" if is_void else "counts again"
    messages.success(request, f"{bout} {done}. The ratings follow, and its players are told.")
    return redirect("ladder", code, bout.encounter.ruleset)


@require_POST
@login_required
def start_season(request: HttpRequest, code: str, number: int) -> HttpResponse:
    group = membership_or_404(request, code, as_gm=True).group
    seasons.start(account(request), group, number, **cleaned(SeasonForm(request.POST)))
    messages.success(request, f"{spans(group)[-1].name} has begun.")
    return redirect("group-settings", code)


@require_POST
@login_required
def take_back_season(request: HttpRequest, code: str, number: int) -> HttpResponse:
    group = membership_or_404(request, code, as_gm=True).group
    seasons.take_back(account(request), group, number)
    messages.success(request, f"{spans(group)[-1].name} goes on.")
    return redirect("group-settings", code)
