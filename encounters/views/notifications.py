"""The inbox, the switch for mail, nudges and webhooks."""

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.actions import notifications, webhooks
from encounters.messaging import discord, mail
from encounters.messaging.inbox import count, waiting_on
from encounters.models import Group
from encounters.models.notifications import Notification, Unsubscribed
from encounters.people import account
from encounters.refusals import NotAllowed, Refused, SignedOut
from encounters.table.viewers import Viewer

from .groups import require_same_links
from .table import table_action

LINES_A_PAGE = 30


@require_safe
@never_cache
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    user = account(request)
    theirs = Notification.objects.filter(user=user).standing()
    lines = theirs.select_related("encounter").defer("encounter__fight").order_by("-pk")
    news = Paginator(lines, LINES_A_PAGE).get_page(request.GET.get("page"))
    shown = theirs.filter(pk__in=[line.pk for line in news])
    fresh = set(shown.unread().values_list("pk", flat=True))
    if fresh:
        shown.update(is_read=True)
    context = {
        "tables": Paginator(waiting_on(user), LINES_A_PAGE).get_page(1).object_list,
        "news": news,
        "fresh": fresh,
        "address": mail.verified_address(user),
        "wants_mail": not Unsubscribed.objects.filter(user=user).exists(),
    }
    return render(request, "encounters/notifications/inbox.html", context)


@require_safe
@never_cache
def unread(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        raise SignedOut("Sign in to see your inbox.")
    return JsonResponse({"unread": count(request.user)})


@require_POST
@login_required
def set_mail(request: HttpRequest) -> HttpResponse:
    is_wanted = request.POST.get("mail") == "on"
    notifications.set_mail(account(request), is_wanted=is_wanted)
    messages.success(request, f"Email about your tables is {'on' if is_wanted else 'off'}.")
    return redirect("inbox")


@csrf_exempt  # A mail program posts here with no cookies (RFC 8058). The link is the proof.
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    try:
        user = get_object_or_404(get_user_model(), pk=mail.unsubscriber(token))
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":  # Never on a GET, since scanners open every link.
        notifications.set_mail(user, is_wanted=False)
    context = {"reader": user, "is_done": Unsubscribed.objects.filter(user=user).exists()}
    return render(request, "encounters/notifications/unsubscribe.html", context)


@table_action
def nudge(request: HttpRequest, viewer: Viewer) -> None:
    notifications.nudge(viewer)
    if "HX-Request" not in request.headers:
        messages.success(request, "Your nudge is in their inbox.")


@sensitive_post_parameters()
@table_action
def table_webhook(request: HttpRequest, viewer: Viewer) -> None:
    if "remove" in request.POST:
        webhooks.remove_table_webhook(viewer)
    else:
        webhooks.set_table_webhook(viewer, discord.read_url(request.POST.get("url", "")))


@sensitive_post_parameters()
@require_POST
@login_required
def group_webhook(request: HttpRequest, code: str) -> HttpResponse:
    user = account(request)
    group = get_object_or_404(Group, code=code, members=user)
    if "remove" in request.POST:
        require_same_links(request, group)
    try:
        if "remove" in request.POST:
            webhooks.remove_group_webhook(user, group)
            messages.success(request, "The group's webhook is removed.")
        else:
            address = discord.read_url(request.POST.get("url", ""))
            webhooks.set_group_webhook(user, group, address)
            messages.success(request, "The webhook is saved. Look for a first message in Discord.")
    except NotAllowed:
        raise
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("group-settings", code)
