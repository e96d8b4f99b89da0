"""A player's own data: taking it away, and deleting it."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_http_methods

from encounters import belongings
from encounters.actions.leaving import delete_account
from encounters.forms.leaving import LeavingForm
from encounters.people import account
from encounters.throttle import throttle

DOWNLOADS_AN_HOUR = 10


@require_GET
@login_required
@never_cache
def download(request: HttpRequest) -> StreamingHttpResponse:
    user = account(request)
    throttle(f"zip:{user.pk}", limit=DOWNLOADS_AN_HOUR, per=timedelta(hours=1), what="downloads")
    name = f"tabletop-{timezone.localdate()}.zip"
    return StreamingHttpResponse(
        belongings.zipped(user),
        content_type="application/zip",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = account(request)
    form = LeavingForm(request.POST or None, user=user)
    if form.is_valid():
        delete_account(user, erases_posts=form.cleaned_data["erases_posts"])
        logout(request)
        messages.success(request, "Your account has been deleted.")
        return redirect("home")
    return render(request, "encounters/account/delete.html", {"form": form})
