"""What other pages show of sheets. Where a group asks nothing of them, that is nothing."""

from typing import Any

from django import template
from django.db.models import Count, Q

from approvals import gate
from approvals.display import Standing
from approvals.models import Standard, State
from encounters.models import Character, Encounter, Group, Membership
from encounters.table import vetting
from encounters.table.systems import is_open_to, offered_in
from rulesets import registry
from rulesets.engine.runner import AnySystem

register = template.Library()

GROUPS_WHILE_TYPING = 2  # The lines share a phone's screen with its keyboard.


@register.inclusion_tag("approvals/of_group.html")
def sheets_of(own: Membership) -> dict[str, Any]:
    waiting = Count("submissions", filter=Q(submissions__state=State.WAITING))
    return {"own": own, "standards": own.group.standards.in_force().annotate(waiting=waiting)}


@register.inclusion_tag("approvals/waiting.html")
def sheets_waiting(group: Group, ruleset: str) -> dict[str, Any]:
    """For a GM."""
    standard = group.standards.filter(ruleset=ruleset, needs_approval=True).first()
    waiting = standard.submissions.filter(state=State.WAITING).count() if standard else 0
    return {"standard": standard, "waiting": waiting}


@register.inclusion_tag("approvals/settings.html")
def sheet_settings(group: Group) -> dict[str, Any]:
    standards = group.standards.in_force()
    systems = {system.key: system for system in offered_in(group)}
    played = group.encounters.exclude(ruleset__in=systems).values_list("ruleset", flat=True)
    systems |= {key: registry.find(key) for key in played.distinct() if is_open_to(group, key)}
    taken = {standard.ruleset for standard in standards}
    others = [
        each for each in systems.values() if each.starts_by_challenge and each.key not in taken
    ]
    return {"group": group, "standards": standards, "systems": others}


@register.inclusion_tag("approvals/of_character.html", takes_context=True)
def approvals_of(context: template.Context, character: Character) -> dict[str, Any]:
    if character.is_npc or character.is_retired:
        return {}
    theirs = Standard.objects.filter(group__members=character.owner_id, ruleset=character.ruleset)
    standings = [
        Standing(standard, character, gate.submission_of(standard, character))
        for standard in theirs.in_force().select_related("group", "version")
    ]
    return {"standings": standings, "csrf_token": context.get("csrf_token")}


@register.inclusion_tag("approvals/typing.html", takes_context=True)
def caps_while_typing(
    context: template.Context, system: AnySystem, sheet: dict[str, Any] | None
) -> dict[str, Any]:
    if not sheet:  # A new one is empty.
        return {}
    theirs = Standard.objects.filter(group__members=context["request"].user, ruleset=system.key)
    capped = [each for each in theirs.in_force().select_related("group", "version") if each.caps]
    typed = Character(ruleset=system.key, sheet=sheet)
    return {"standings": [Standing(each, typed, None) for each in capped[:GROUPS_WHILE_TYPING]]}


@register.inclusion_tag("approvals/notice.html", takes_context=True)
def sheets_notice(
    context: template.Context, group: Group | None, ruleset: str, *, submits: bool = False
) -> dict[str, Any]:
    """Beside a form that seats somebody at a rated table: what is asked, and the way to it."""
    standard = group and group.standards.in_force().filter(ruleset=ruleset).first()
    if not (group and standard):
        return {}
    is_member = group.members.filter(pk=context["request"].user.pk).exists()
    return {"standard": standard, "is_member": is_member, "submits": submits}


@register.filter
def is_vetted(encounter: Encounter) -> bool:
    return vetting.is_vetted(encounter)


@register.filter
def is_shut_to_outsiders(encounter: Encounter) -> bool:
    return vetting.is_shut_to_outsiders(encounter)


@register.inclusion_tag("approvals/held_up.html", takes_context=True)
def sheets_holding_up(context: template.Context) -> dict[str, Any]:
    """At an open table, whose players sat down before the group's rules or its word changed."""
    viewer = context["viewer"]
    whys = vetting.unfit_seats(viewer.encounter, viewer.seats) if viewer.is_at_table else {}
    return {"whys": whys.values(), "viewer": viewer, "encounter": viewer.encounter}


@register.inclusion_tag("approvals/kept_out.html")
def sheet_keeping_out(terms: Encounter, character: Character) -> dict[str, Any]:
    """For its player, who has entered it for something that hasn't begun."""
    return {"why": vetting.why_unfit(terms, character), "terms": terms}
