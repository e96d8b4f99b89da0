from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def jinja(context: template.Context, template_name: str, /, **values: Any) -> SafeString:
    """`include`, for a *.jinja template."""
    given: dict[Any, Any] = context.flatten() | values
    return mark_safe(render_to_string(template_name, given, using="jinja2"))
