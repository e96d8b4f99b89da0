from typing import Any

from django.http import Http404, HttpRequest

from encounters.models import Membership
from encounters.people import account
from encounters.refusals import NotAllowed, Refused, Removed
from rulesets import registry
from rulesets.engine import jsonfile
from rulesets.engine.contract import Illegal
from rulesets.engine.runner import AnySystem


def system_or_404(key: str) -> AnySystem:
    try:
        return registry.find(key)
    except registry.UnknownSystem:
        raise Http404 from None


def membership_or_404(request: HttpRequest, code: str, *, as_gm: bool = False) -> Membership:
    """To anyone but its members, a group doesn't exist."""
    user = account(request)
    own = user.memberships.select_related("group").filter(group__code=code).first()
    if own is None:  # Lines in an inbox outlive a membership.
        raise Removed if user.groups_removed_from.filter(code=code).exists() else Http404
    if as_gm and not own.is_gm:
        raise NotAllowed("Only this group's GMs can do that.")
    return own


def options_asked_for(request: HttpRequest, system: AnySystem) -> dict[str, Any]:
    """The query's `options`, as JSON."""
    try:
        options: dict[str, Any] = jsonfile.decode(request.GET.get("options", "{}").encode())
        jsonfile.check(options)
        system.read_options(options)
    except Illegal as error:
        raise Refused(f"The options in this link can't be used. {error}") from None
    return options
