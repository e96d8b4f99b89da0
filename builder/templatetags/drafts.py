from typing import Any

from django import template

from builder.actions import drafts
from encounters.models import StoredRulebook

register = template.Library()


@register.inclusion_tag("builder/unpublished.html")
def unpublished_changes(rulebook: StoredRulebook) -> dict[str, Any]:
    """The page has checked that its reader may change the rulebook."""
    return {"rulebook": rulebook, "is_unpublished": drafts.has_changes(drafts.draft_of(rulebook))}
