from django import template

from encounters.actions import matches
from encounters.forms.fighters import able_fighters, label
from encounters.models import Seat

register = template.Library()


@register.filter
def other_fighters(seat: Seat) -> dict[str, str]:
    """Whom its player could send instead, by their keys in a form."""
    assert seat.user
    able = able_fighters(seat.user, seat.encounter.system, with_npcs=False)
    return {key: label(each) for key, each in able.items() if each.pk != seat.character_id}


@register.filter
def is_replaceable(seat: Seat) -> bool:
    return not matches.why_irreplaceable(seat)
