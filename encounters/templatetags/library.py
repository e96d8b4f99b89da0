"""Stored rulebooks on other features' pages."""

from django import template

from encounters.models import Character, Group, StoredRulebook
from encounters.models.fields import is_stored
from encounters.people import Person
from encounters.table import systems
from rulesets.engine.runner import AnySystem

register = template.Library()


@register.simple_tag(takes_context=True)
def may_use(context: template.RequestContext, ruleset: str) -> bool:
    return systems.may_use(Person.of(context.request).user, ruleset)


@register.simple_tag(takes_context=True)
def misfits(context: template.RequestContext, system: AnySystem) -> list[tuple[Character, str]]:
    """Their characters whom a form for this version leaves out, each with the reason."""
    user = Person.of(context.request).user
    if not (user and is_stored(system.key)):
        return []
    own = user.characters.filter(ruleset=system.key, is_retired=False).prefetch_related("left_at")
    found = ((each, " ".join(each.carried_to(system).to_mend)) for each in own)
    return [(character, why) for character, why in found if why]


@register.simple_tag
def rulebooks_of(group: Group, is_gm: bool) -> list[StoredRulebook]:
    kept = group.rulebooks.order_by("name", "pk")
    return list(kept if is_gm else kept.filter(latest__gt=0))
