"""Finding the system that a request names, for someone who may have it."""

from django.http import Http404, HttpRequest

from encounters.models.fields import is_stored
from encounters.people import Person
from encounters.refusals import Hidden
from encounters.table import systems
from rulesets import registry
from rulesets.engine.runner import AnySystem

from .lookups import system_or_404

_INVITED_TO = "invited_to"  # in the session
_MOST_INVITATIONS = 20


def offered(request: HttpRequest, *also: AnySystem) -> list[AnySystem]:
    return systems.offered_to(Person.of(request).user, *also)


def system_for(request: HttpRequest, key: str) -> AnySystem:
    """One with which they may start a table, at its latest version."""
    if registry.AT in key:
        raise Http404
    systems.require_usable(Person.of(request).user, key)
    return system_or_404(key)


def readable_system(request: HttpRequest, key: str) -> AnySystem:
    """One whose rules they may read, and for which they may make a sheet."""
    stem = key.partition(registry.AT)[0]
    is_invited = is_stored(stem) and stem in request.session.get(_INVITED_TO, ())
    if not (is_invited or systems.may_read(Person.of(request).user, stem)):
        raise Hidden
    return system_or_404(key)


def note_invitation(request: HttpRequest, key: str) -> None:
    """Whoever holds an invitation needs a character, even for a private rulebook."""
    if is_stored(key) and key not in (keys := request.session.get(_INVITED_TO, [])):
        request.session[_INVITED_TO] = [*keys, key][-_MOST_INVITATIONS:]
