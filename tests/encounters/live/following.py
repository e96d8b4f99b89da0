"""Follows a table as its page does."""

from unittest import mock

from django.test import Client

from encounters.live import stream_url
from encounters.views import following
from tests.servers import Stream


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def follow(site, encounter, client=None, code=None, query=""):
    cookies = "; ".join(f"{k}={c.value}" for k, c in client.cookies.items()) if client else ""
    url = f"{site}{stream_url(encounter.channel)}?table={code or encounter.code}{query}"
    return Stream(url, {"Cookie": cookies})


def admitted(client, player, query=""):
    return client.get(player.url("table-follow") + query).follower


def pushed(*followers):
    with mock.patch.object(following, "close_old_connections"):
        events = following.draw(list(followers))
    return [None if event is None else event.decode() for event in events]


def html_of(event):
    return event.replace("\ndata: ", "\n").split("\n", 2)[2].strip()
