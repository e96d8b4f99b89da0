from django.http import Http404

from rulesets.engine.runner import AnySystem
from rulesets.registry import SYSTEMS


def system_or_404(key: str) -> AnySystem:
    if key not in SYSTEMS:
        raise Http404
    return SYSTEMS[key]
