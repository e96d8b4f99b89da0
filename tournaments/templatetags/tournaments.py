"""What other apps' pages show of tournaments."""

from typing import Any

from django import template
from django.db.models import Exists, OuterRef
from django.utils.safestring import SafeString

from encounters import prose
from encounters.models import Encounter, Group
from encounters.people import User
from encounters.table.viewers import Viewer
from tournaments.models import LIVE, Entrant, Game, Tournament

register = template.Library()


@register.inclusion_tag("tournaments/list.html")
def live_tournaments(group: Group, user: User) -> dict[str, Any]:
    """Those that are taking entries or in play. With none, it draws nothing."""
    own = Entrant.objects.filter(tournament=OuterRef("pk"), user=user)
    live = group.tournaments.listed().filter(phase__in=LIVE)
    return {"tournaments": live.annotate(is_entered=Exists(own))}


@register.simple_tag
def game_at(encounter: Encounter) -> Game | None:
    return Game.objects.filter(table=encounter).select_related("tournament", "pairing").first()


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
