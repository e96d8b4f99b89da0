"""Links into the editor."""

import json
from urllib.parse import urlencode

from django.urls import reverse

from rulesets.rulebooks.problems import Path


def link_to(key: str, path: Path) -> str:
    """Opens the step or field at a problem's path, or the nearest that the draft still has."""
    to = json.dumps(path, separators=(",", ":"))
    return f"{reverse('builder', args=[key])}?{urlencode({'to': to})}"
