"""Where allauth asks the site what to do."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from django.conf import settings
from django.http import Http404, HttpRequest
from django.urls import reverse

from encounters.messaging import mail
from tabletop.accounts import names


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
            context = {"request": self.request, "email": email, **context, "current_site": site}
            mail.queue(self.render_mail(template_prefix, email, context))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kw: Any
    ) -> None:
        if settings.MAIL_ENABLED or not message_template.endswith("/email_confirmation_sent.txt"):
            super().add_message(request, level, message_template, *args, **kw)


class SocialAdapter(DefaultSocialAccountAdapter):
    def get_app(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        try:
            return super().get_app(request, provider, client_id)
        except SocialApp.DoesNotExist:
            raise Http404("This site has no keys for that way of signing in.") from None


def _public(url: str) -> str:
    """A mailed link must not take its host from the request, which anybody can forge."""
    return f"{settings.PUBLIC_URL}{urlsplit(url).path}"
