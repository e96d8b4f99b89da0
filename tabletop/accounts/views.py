from http import HTTPStatus

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from tabletop.accounts.forms import TimeZoneForm
from tabletop.accounts.models import User


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    data = request.POST if request.method == "POST" else None
    form = TimeZoneForm(data, initial={"time_zone": user.time_zone})
    if form.is_valid():
        user.time_zone = form.cleaned_data["time_zone"]
        user.save(update_fields=["time_zone"])
        messages.success(request, "Saved your time zone.")
        return redirect("account")
    address = EmailAddress.objects.get_primary(user)
    return render(request, "account/account.html", {"form": form, "address": address})


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        return render(request, "account/password_reset_no_mail.html")
    response: HttpResponse = allauth.password_reset(request)
    return response


def too_many_tries(request: HttpRequest) -> HttpResponse:
    signing_up = request.path == reverse("account_signup")
    context = {"signups_per_hour": settings.SIGNUPS_PER_HOUR}
    template = "account/too_many_signups.html" if signing_up else "429.html"
    return render(request, template, context, status=HTTPStatus.TOO_MANY_REQUESTS)
