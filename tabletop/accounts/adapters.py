"""Where allauth asks the site what to do."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from tabletop.accounts import names

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "Somebody already has that name.",
        "username_password_mismatch": "That name and password don't match.",
        "too_many_login_attempts": "Too many wrong passwords. Wait five minutes, then try again.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUPS_OPEN)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_client_ip(self, request: HttpRequest) -> str:
        """The server has already looked past the proxies that it trusts."""
        return str(request.META["REMOTE_ADDR"])

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's own key would start afresh for each Host header and each spelling of a name.
        return names.fold(credentials.get("username", ""))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _public(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _public(super().get_reset_password_from_key_url(key))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if settings.MAIL_ENABLED:
            site = {"name": "Tabletop", "domain": settings.PUBLIC_URL}
            try:
                super().send_mail(template_prefix, email, context | {"current_site": site})
            except OSError:
                logger.exception("The mail server didn't take a message.")
                messages.error(self.request, "The email couldn't be sent. Try again later.")
            else:
                return
        self.request.mail_unsent = True

    def send_password_reset_mail(self, user: Any, email: str, context: dict[str, Any]) -> None:
        super().send_password_reset_mail(user, email, context)
        if self._mail_unsent:
            raise ImmediateHttpResponse(redirect("account_reset_password"))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kw: Any
    ) -> None:
        if not (message_template.endswith("/email_confirmation_sent.txt") and self._mail_unsent):
            super().add_message(request, level, message_template, *args, **kw)

    @property
    def _mail_unsent(self) -> bool:
        return hasattr(self.request, "mail_unsent")


class SocialAdapter(DefaultSocialAccountAdapter):
    def get_app(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        try:
            return super().get_app(request, provider, client_id)
        except SocialApp.DoesNotExist:
            raise Http404("This site has no keys for that way of signing in.") from None


def _public(url: str) -> str:
    """A mailed link must not take its host from the request, which anybody can forge."""
    return f"{settings.PUBLIC_URL}{urlsplit(url).path}"
