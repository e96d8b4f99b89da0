"""What the group's pages and a table's result show of ladders."""

from typing import Any

from django import template
from django.db.models import Q

from encounters.models import Character, Encounter, Group, Membership
from ladders import boards, ratings
from ladders.models import Bout, Title
from ladders.reigns import Line
from ladders.seasons import spans

register = template.Library()

LADDERS_AT_A_GLANCE = 2


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


@register.simple_tag
def ladders_at_a_glance(own: Membership) -> dict[str, Any]:
    group, rulesets = own.group, boards.rulesets(own.group)
    shown, others = rulesets[:LADDERS_AT_A_GLANCE], rulesets[LADDERS_AT_A_GLANCE:]
    glances = [boards.glance(group, ruleset, own.user) for ruleset in shown]
    return {"season": spans(group)[-1], "glances": glances, "others": others}


@register.inclusion_tag("ladders/seasons.html", takes_context=True)
def season_settings(context: template.Context, group: Group) -> dict[str, Any]:
    return {"group": group, "season": spans(group)[-1], "csrf_token": context.get("csrf_token")}


@register.inclusion_tag("ladders/after_fight.html")
def ratings_after(encounter: Encounter) -> dict[str, Any]:
    """For the group's members."""
    bout, group = Bout.objects.filter(encounter=encounter).first(), encounter.group
    if not (group and bout and bout.ended_at):
        return {}
    season = next(span for span in spans(group) if span.holds(bout.ended_at))
    standings = ratings.ladder(group, encounter.ruleset, season).by_id
    ids = encounter.seats.values_list("character", "former_character")
    theirs = filter(None, (standings.get(pk or former or 0) for pk, former in ids))
    rungs = [rung for each in theirs for rung in each.history if rung.fight.table == encounter.pk]
    context = {"bout": bout, "group": group, "ruleset": encounter.ruleset, "rungs": rungs}
    if title := Title.objects.filter(matches__encounter=encounter).first():
        return context | {"title": title, "title_news": Line(title).news.get(encounter.pk)}
    return context


@register.inclusion_tag("ladders/of_character.html")
def places_of(character: Character) -> dict[str, Any]:
    """Where it stands this season, in each of its player's groups."""
    rated = Q(encounters__bout__isnull=False, encounters__seats__character=character)
    places = []
    for group in character.owner.tabletop_groups.filter(rated).distinct().order_by("name"):
        standing = ratings.ladder(group, character.ruleset, spans(group)[-1]).by_id.get(
            character.pk
        )
        if standing and standing.rank:
            lines = boards.lines(group, character.ruleset)
            places.append(
                (group, standing, [each.title for each in lines if each.holder == character])
            )
    return {"character": character, "places": places}
