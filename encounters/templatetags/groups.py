"""Helpers for a group's page."""

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from encounters import prose
from encounters.models import Group
from encounters.models.hunts import Monster
from rulesets import registry
from rulesets.engine.runner import AnySystem
from rulesets.forms import describe

register = template.Library()


@register.filter
def description(group: Group) -> SafeString:
    return prose.render(group.description)


@register.filter
def has_long_description(group: Group) -> bool:
    """It would push what a member can join off a phone's first screen."""
    return len(group.description) > 200 or len(group.description.splitlines()) > 5


@register.filter
def system_name(ruleset: str) -> str:
    return registry.find(ruleset).name


@register.filter
def stats(monster: Monster) -> list[tuple[str, str]]:
    return describe(monster.read_sheet())


@register.simple_tag
def default_options(group: Group, system: AnySystem) -> list[tuple[str, str]]:
    return describe(system.read_options(group.options_for(system.key)), changed_only=True)


@register.simple_tag
def challenge_url(group: Group, system: AnySystem) -> str:
    return reverse("challenge-new", args=[system.key], query={"group": group.pk})


@register.simple_tag(takes_context=True)
def section_page(context: template.RequestContext, section: str, number: int) -> str:
    """Turns one section's page, and leaves the others where they are."""
    query = context.request.GET.copy()
    query[section] = str(number)
    return f"?{query.urlencode()}#{section}"
