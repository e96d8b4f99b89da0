"""The two reads that tell who is asking. Every request makes them, so their SQL is built once."""

import json
from functools import lru_cache
from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from encounters.quick_sql import Prepared, number, text

from .models import User

_session = Prepared(lambda: Session.objects.filter(session_key=text("key")))
_user = Prepared(lambda: User.objects.filter(pk=number("pk"), is_active=True))


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        session = _session.first(key=key) if key.isalnum() else None
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        return dict(json.loads(_unsigned(session_data)))


@lru_cache(maxsize=4_096)
def _unsigned(session_data: bytes | str) -> str:
    """Each request reads its session's row afresh, but the same text need be verified only once."""
    return json.dumps(db.SessionStore().decode(session_data))


class Backend(AuthenticationBackend):
    def get_user(self, user_id: Any) -> User | None:
        return _user.first(pk=user_id)
