from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters.models import Encounter, StoredRulebook
from encounters.models.encounters import rules_signer
from encounters.models.fields import is_stored
from encounters.people import Person
from rulesets.engine.runner import AnySystem
from rulesets.rulebooks import RulebookSystem
from rulesets.views import rules_page

from .systems import readable_system


@require_safe
def kept_rules(request: HttpRequest, token: str) -> HttpResponse:
    """A table's own copy of its rulebook, for anyone who was shown the terms. Nothing else."""
    try:
        pk = rules_signer().unsign(token)
    except signing.BadSignature:
        raise Http404 from None
    return _page(request, get_object_or_404(Encounter, pk=pk).system)


@require_safe
@never_cache
def stored_rules(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, readable_system(request, key))


def _page(request: HttpRequest, system: AnySystem) -> HttpResponse:
    if not (is_stored(system.key) and isinstance(system, RulebookSystem)):
        return rules_page(request, system)
    rulebook = StoredRulebook.objects.filter(key=system.key).first()
    if not (rulebook and rulebook.may_see(Person.of(request).user)):
        return rules_page(request, system, {"is_withheld": True})
    version = rulebook.versions.filter(digest=system.digest).order_by("number").last()
    return rules_page(request, system, {"rulebook": rulebook, "version": version})
