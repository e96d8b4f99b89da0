import pytest

from tests import stand_ins
from tests.waiting import wait  # noqa: F401


@pytest.fixture
def discord(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with stand_ins.discord() as server:
        settings.DISCORD_API = f"http://127.0.0.1:{server.port}/api/v10"
        yield server


@pytest.fixture
def smtp(settings):
    with stand_ins.smtp() as server:
        settings.MAIL_ENABLED = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.PUBLIC_URL = "https://duels.example.org"
        yield server
