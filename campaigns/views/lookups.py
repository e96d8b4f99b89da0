from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from encounters.people import Person, account
from encounters.refusals import NotAllowed
from encounters.views.log import read_number


def to_read(request: HttpRequest, code: str) -> Campaign:
    """To anybody outside its group and its party, a campaign doesn't exist."""
    campaigns = Campaign.objects.open_to(Person.of(request)).select_related("group")
    return get_object_or_404(campaigns, code=code)


def to_run(request: HttpRequest, code: str) -> Campaign:
    campaign = to_read(request, code)
    if not campaign.is_run_by(account(request)):
        raise NotAllowed("Only this campaign's GMs can do that.")
    return campaign


def posted_id(request: HttpRequest, name: str) -> int:
    if number := read_number(request.POST.get(name)):
        return number
    raise Http404
