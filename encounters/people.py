"""Who is asking: an account, a guest known only by their browser's session, or nobody yet."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

from django.http import HttpRequest

if TYPE_CHECKING:
    # django-stubs resolves this name to AUTH_USER_MODEL.
    from django.contrib.auth.models import _User as User
else:
    from django.contrib.auth.base_user import AbstractBaseUser as User

__all__ = ["NOBODY", "Person", "User", "account"]


@dataclass(frozen=True)
class Person:
    user: User | None = None
    guest_key: str = ""  # kept after signing in, so that a guest's seats can be claimed

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        user = request.user if request.user.is_authenticated else None
        return cls(user, request.session.get("guest_key", ""))

    @classmethod
    def admit(cls, request: HttpRequest) -> Self:
        """Like `of`, but a stranger becomes a guest, who can hold a seat."""
        if not request.user.is_authenticated:
            request.session.setdefault("guest_key", secrets.token_urlsafe(16))
        return cls.of(request)

    @cached_property
    def user_id(self) -> int | None:
        return self.user.pk if self.user else None

    @property
    def keys(self) -> list[str]:
        """Every name that this person goes by, the account first."""
        keys = [f"user:{self.user.pk}"] if self.user else []
        return [*keys, f"guest:{self.guest_key}"] if self.guest_key else keys


NOBODY = Person()


def account(request: HttpRequest) -> User:
    """The signed-in user, in a view under `login_required`."""
    assert request.user.is_authenticated
    return request.user
