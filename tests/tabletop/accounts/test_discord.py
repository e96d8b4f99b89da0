import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from django.test import Client

from tests.tabletop.accounts.visits import who, words

pytestmark = pytest.mark.django_db


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.reply(access_token="token", token_type="Bearer")

    def do_GET(self):
        self.reply(id="80351110224678912", username="ana_1234", discriminator="0")

    def reply(self, **body):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def discord(settings, monkeypatch):
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": {"APP": {"client_id": "id", "secret": "key"}}}
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        for name in ("access_token_url", "profile_url"):
            monkeypatch.setattr(
                DiscordOAuth2Adapter, name, f"http://127.0.0.1:{server.server_port}"
            )
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield
        server.shutdown()


def through_discord(client, query=""):
    leaving = urlsplit(client.post(f"/accounts/discord/login/{query}").url)
    assert leaving.netloc == "discord.com"
    back = {"code": "code", "state": parse_qs(leaving.query)["state"][0]}
    return client.get("/accounts/discord/login/callback/", back)


def test_without_keys_there_is_no_discord(client):
    assert "Discord" not in words(client.get("/accounts/login/"))
    assert client.post("/accounts/discord/login/").status_code == 404
    assert client.get("/accounts/discord/login/callback/").status_code == 404


def test_a_newcomer_picks_a_name_then_signs_in_with_one_click(client, discord):
    assert "next=%2Fjoin%2F" in client.get("/accounts/login/?next=/join/").text

    form = through_discord(client, "?next=/join/").url
    assert 'value="ana_1234"' in words(client.get(form))
    assert client.post(form, {"username": "Ana"}).url == "/join/"

    later = Client()
    through_discord(later)
    assert who(later) == "Ana"


def test_closed_sign_ups_hold_for_discord_too(client, discord, settings):
    settings.SIGNUPS_OPEN = False
    assert "Sign-ups are closed" in words(through_discord(client))


def test_a_player_connects_and_disconnects(client, discord, ana):
    client.force_login(ana)
    page = through_discord(client, "?process=connect").url
    assert "ana_1234" in words(client.get(page))

    client.post(page, {"account": ana.socialaccount_set.get().pk})
    assert "Connect Discord" in words(client.get(page))
