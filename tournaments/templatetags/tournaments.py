"""What other apps' pages show of tournaments."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from encounters import live, prose
from encounters.models import Encounter, Membership
from encounters.table.viewers import Viewer
from tournaments.models import Game, Tournament

register = template.Library()

AT_A_GLANCE = 3


@register.inclusion_tag("tournaments/of_group.html")
def tournaments_of(own: Membership) -> dict[str, Any]:
    """A few that are taking entries or in play, or else the last to be held."""
    first = list(own.group.tournaments.listed(own.user)[:AT_A_GLANCE])
    return {"group": own.group, "tournaments": [t for t in first if t.is_live] or first[:1]}


@register.simple_tag
def game_at(encounter: Encounter) -> Game | None:
    return Game.objects.filter(table=encounter).select_related("tournament", "pairing").first()


@register.inclusion_tag("tournaments/score.html")
def match_score(encounter: Encounter) -> dict[str, Any]:
    """How a match of several games stands now."""
    game = game_at(encounter)
    if not (game and game.pairing and game.tournament.best_of > 1):
        return {}
    pairing = game.pairing
    winners = list(pairing.games.values_list("winner", flat=True))
    sides = game.tournament.entrants.filter(seed__in=pairing.sides)
    won = pairing.result and pairing.result.winner
    return {
        "tournament": game.tournament,
        "scores": [(entrant, winners.count(entrant.seed)) for entrant in sides],
        "winner": next((entrant for entrant in sides if entrant.seed == won), None),
    }


@register.simple_tag
def next_game(viewer: Viewer, tournament: Tournament) -> Game | None:
    """The table of this tournament at which the viewer is now wanted."""
    if (user := viewer.person.user) is None:
        return None
    in_play = tournament.games.filter(winner=None, is_closed=False, table__seats__user=user)
    return in_play.exclude(table=viewer.encounter).select_related("table").first()


@register.filter
def notes(tournament: Tournament) -> SafeString:
    return prose.render(tournament.notes)


@register.filter
def stream_url(tournament: Tournament) -> str:
    return live.stream_url(tournament.channel)
