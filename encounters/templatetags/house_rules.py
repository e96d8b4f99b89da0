"""Where a set of house rules leads."""

from django import template
from django.urls import reverse

from encounters.lab.comparisons import comparison_url
from encounters.models import Group, Hunt, Version
from rulesets.links import rules_url

register = template.Library()


@register.simple_tag
def sets_of(group: Group) -> list[Version]:
    return list(Version.objects.filter(rules__group=group).current())


@register.simple_tag
def play_url(version: Version, group: Group | None = None) -> str:
    """The form for a new table, with this version picked."""
    if version.left_at_id:  # It was for an earlier version of its rulebook.
        return ""
    system = version.system
    query = {"house_rules": version.token, **({"group": str(group.pk)} if group else {})}
    if system.starts_by_challenge:
        return reverse("challenge-new", args=[system.key], query=query)
    if system.key != Hunt.RULESET:
        query["system"] = system.key
    return reverse("gm:encounters_hunt_add", query=query)


@register.simple_tag
def lab_url(version: Version, against: Version | None = None) -> str:
    if against and against.left_at_id != version.left_at_id:  # They have different options.
        return ""
    return comparison_url(version.system, version.options, against.options if against else None)


@register.simple_tag
def text_url(version: Version) -> str:
    if version.left_at:
        return version.left_at.get_absolute_url()
    return rules_url(version.system, version.options)
