from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from encounters.people import Person, account
from encounters.refusals import NotAllowed
from tournaments.models import Tournament


def find(code: str) -> Tournament:
    return get_object_or_404(Tournament.objects.select_related("group"), code=code)


def followed(request: HttpRequest, code: str) -> Tournament:
    """To those who may not follow it, a tournament doesn't exist."""
    tournament = find(code)
    if not (tournament.is_public or tournament.has_member(Person.of(request).user)):
        raise Http404
    return tournament


def run(request: HttpRequest, code: str) -> Tournament:
    tournament = followed(request, code)
    if not tournament.is_run_by(account(request)):
        raise NotAllowed("Only the group's GMs can run its tournaments.")
    return tournament
