"""What the *.jinja templates can call.

They are the templates that every move draws, and Jinja2 draws them several times faster than
Django's own language. Each language can include the other, with `{{ django("x.html") }}` and
`{% jinja "x.jinja" %}`.
"""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.timezone import get_current_timezone, localtime
from jinja2 import ChainableUndefined, Environment, pass_context
from jinja2.runtime import Context

from encounters.table.viewers import Shown, Viewer

from .templatetags import clock, console, notifications, story, tabletop


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Ours never change, and Jinja2's live view of them is slow to copy at every include."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    # A missing name is blank, as it is in a Django template. They are few, so all are kept.
    jinja = _Environment(**options | {"undefined": ChainableUndefined, "cache_size": -1})
    for library in console, story, tabletop:
        jinja.filters |= library.register.filters
    jinja.filters |= {"localtime": localtime}
    jinja.globals = {
        "django": _django,
        "url": _url,
        "once_for_all": _once_for_all,
        "cards": tabletop.cards,
        "controls_of": tabletop.controls_of,
        "next_turn": console.next_turn,
        "nudge_hours": notifications.nudge_hours,
        "pace_for": clock.pace_for,
    }
    return jinja


@pass_context
def _django(context: Context, template_name: str, /, **values: Any) -> str:
    """Pass it any loop's variables: it is given only what the template was."""
    given = {name: v for name, v in context.parent.items() if name not in context.globals_keys}
    return render_to_string(template_name, given | values, given.get("request"), using="django")


def _once_for_all(viewer: Viewer, entry: Shown, caller: Callable[[], str]) -> str:
    """An entry is drawn once for all who read it alike. A post has its author's own buttons."""
    if entry.post:
        return caller()
    key = (entry.sequence, viewer.is_gm, viewer.code, get_current_timezone())
    return viewer.snapshot.once(key, caller)


@lru_cache(maxsize=4_096)
def _url(name: str, *args: str | int) -> str:
    return reverse(name, args=args)
