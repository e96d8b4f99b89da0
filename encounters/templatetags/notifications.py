from django import template

from encounters.actions import notifications, webhooks
from encounters.messaging.bulletins import webhooks_for
from encounters.models import Encounter, Group
from encounters.models.notifications import Webhook

register = template.Library()
register.filter(webhooks.may_set_webhook)


@register.filter
def webhook_of(owner: Encounter | Group) -> Webhook | None:
    if isinstance(owner, Encounter) and not owner.has_webhook:
        return None
    return getattr(owner, "webhook", None)


@register.filter
def is_heard_by_group(encounter: Encounter) -> bool:
    return bool(encounter.group_id) and webhooks_for(encounter).exclude(group=None).exists()


@register.simple_tag
def nudge_hours() -> int:
    return notifications.NUDGE_HOURS
