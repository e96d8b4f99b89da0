from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

OUR_RULING = '<dt><span class="ours">Our ruling</span> '


@register.simple_block_tag
def section(content: SafeString, name: str, heading: str = "") -> str:
    """A part of a rules page, left out with its heading when a system has nothing for it."""
    if not content.strip():
        return ""
    if name == "rulings":
        content = mark_safe(content.replace("<dt>", OUR_RULING))
    context = {"name": name, "heading": heading, "content": content}
    return render_to_string("rulesets/section.html", context)
