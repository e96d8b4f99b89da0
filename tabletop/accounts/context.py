from django.conf import settings
from django.http import HttpRequest


def features(request: HttpRequest) -> dict[str, bool]:
    """What the operator has turned on, so that no page offers what can't work."""
    return {"mail_enabled": settings.MAIL_ENABLED, "signups_open": settings.SIGNUPS_OPEN}
