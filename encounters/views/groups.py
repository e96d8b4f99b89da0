from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.actions import groups, house_rules
from encounters.forms.groups import GroupForm
from encounters.guards import stamps
from encounters.models import Group
from encounters.models.notifications import Webhook
from encounters.people import Person, account
from encounters.refusals import Refused
from encounters.table import board
from encounters.table.listings import record_rows, seats_on_record, tables_in
from rulesets.forms import StructForm

from .lookups import membership_or_404
from .systems import offered, system_for

ROWS_A_PAGE = 25
OPEN_AT_A_GLANCE = 3


def require_same_links(request: HttpRequest, group: Group) -> None:
    """For the buttons on a group's page that put an end to its invite link or its webhook."""
    webhook = Webhook.objects.filter(group=group).first()
    facts = {
        "The invite link has been replaced already.": group.invite_key,
        "The webhook has changed.": webhook and webhook.set_at,
    }
    stamps.require_unchanged(request, facts)


def _page(request: HttpRequest, name: str, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get(name))


def _back(group: Group, section: str) -> HttpResponse:
    return redirect(f"{group.get_absolute_url()}#{section}")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def index(request: HttpRequest) -> HttpResponse:
    user, form = account(request), GroupForm(request.POST or None)
    if form.is_valid():
        try:
            groups.found(user, form.instance)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(form.instance)
    own = user.memberships.select_related("group").annotate(size=Count("group__memberships"))
    context = {"memberships": own.order_by("group__name", "pk"), "form": form}
    return render(request, "encounters/groups/index.html", context)


@require_safe
@login_required
@never_cache
def detail(request: HttpRequest, code: str) -> HttpResponse:
    if account(request).groups_removed_from.filter(code=code).exists():
        return render(request, "encounters/groups/removed.html", status=404)
    own = membership_or_404(request, code)
    group = own.group
    require_same_links(request, group)
    tables = tables_in(group, own.user)
    shelf = board.in_groups(Person.of(request), group)
    members = group.memberships.select_related("user").order_by("-is_gm", "pk")
    context = {
        "group": group,
        "own": own,
        "open_tables": shelf.openings[:OPEN_AT_A_GLANCE],
        "more_open_tables": len(shelf.openings[OPEN_AT_A_GLANCE:]) + shelf.later,
        "tables": _page(request, "page", tables),
        "records": _page(request, "records", record_rows(group)),
        "members": _page(request, "members", members),
        "bestiary": _page(request, "bestiary", group.bestiary.select_related("owner")),
    }
    return render(request, "encounters/groups/detail.html", context)


@require_safe
@login_required
@never_cache
def sheets_played(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    """Making a table private afterwards doesn't hide from a GM what entered the records."""
    group = membership_or_404(request, code, as_gm=True).group
    page = _page(request, "page", seats_on_record(group, pk))
    if not page:
        raise Http404
    return render(request, "encounters/groups/sheets_played.html", {"group": group, "page": page})


@require_safe
@login_required
def start(request: HttpRequest, code: str) -> HttpResponse:
    own = membership_or_404(request, code)
    context = {"group": own.group, "own": own, "systems": offered(request)}
    return render(request, "encounters/groups/new_table.html", context)


@require_safe
@login_required
@never_cache
def settings(request: HttpRequest, code: str) -> HttpResponse:
    group = membership_or_404(request, code, as_gm=True).group
    require_same_links(request, group)
    context = {"group": group, "systems": offered(request)}
    return render(request, "encounters/groups/settings.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: HttpRequest, code: str) -> HttpResponse:
    group = membership_or_404(request, code, as_gm=True).group
    form = GroupForm(request.POST or None, instance=group)
    stamps.guard(request, form, stamps.facts_of(group, *form.fields))
    if form.is_valid():
        try:
            with stamps.holding(request, group, *form.fields):
                groups.describe(account(request), group, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(group)
    return render(request, "encounters/groups/edit.html", {"group": group, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def options(request: HttpRequest, code: str, ruleset: str) -> HttpResponse:
    group, system = membership_or_404(request, code, as_gm=True).group, system_for(request, ruleset)
    data = request.POST if request.method == "POST" else None  # Unticked boxes post nothing.
    form = StructForm(system.options_type, data, initial=group.options_for(system.key))
    stamps.guard(request, form, stamps.facts_in(group.options_for(system.key)))
    if form.is_valid():
        try:
            with house_rules.holding(account(request), group):
                group.refresh_from_db(fields=["default_options"])
                stamps.require_unchanged(request, stamps.facts_in(group.options_for(system.key)))
                groups.set_options(account(request), group, system, form.value)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("group-start", code)
    context = {"group": group, "system": system, "form": form}
    return render(request, "encounters/groups/options.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    group = Group.objects.filter(invite_key=key).first()
    if group is None:
        return render(request, "encounters/groups/gone.html", status=404)
    if request.user.is_authenticated:
        if request.method == "POST":
            return redirect(groups.join(request.user, key))
        if group.memberships.filter(user=request.user).exists():
            return redirect(group)
    return render(request, "encounters/groups/invitation.html", {"group": group})


@require_POST
@login_required
def revoke(request: HttpRequest, code: str) -> HttpResponse:
    group = membership_or_404(request, code).group
    require_same_links(request, group)
    groups.revoke_invitation(account(request), group)
    messages.success(request, "The old invite link no longer works. The new one is under Members.")
    return redirect(group)


@require_POST
@login_required
def set_gm(request: HttpRequest, code: str, pk: int, is_gm: bool) -> HttpResponse:
    group = membership_or_404(request, code).group
    groups.set_gm(account(request), group, pk, is_gm=is_gm)
    return _back(group, "members")


@require_POST
@login_required
def remove(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    group = membership_or_404(request, code).group
    member = groups.remove(account(request), group, pk)
    messages.success(request, f"Removed {member.user}. The invite link has changed.")
    return redirect(group)


@require_POST
@login_required
def leave(request: HttpRequest, code: str) -> HttpResponse:
    group = membership_or_404(request, code).group
    groups.leave(account(request), group)
    messages.success(request, f"You have left {group}.")
    return redirect("groups")
