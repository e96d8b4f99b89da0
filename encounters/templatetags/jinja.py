from typing import Any

from django import template
from django.template import engines
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def jinja(context: template.Context, template_name: str, /, **values: Any) -> SafeString:
    """`include`, for a *.jinja template."""
    return mark_safe(engines["jinja2"].get_template(template_name).render(context.flatten() | values))
