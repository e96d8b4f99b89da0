import threading
from contextlib import ExitStack, suppress

import pytest
import requests
from django.db import transaction

from encounters.live import announce, stream_url
from encounters.live.hub import hub
from tests.servers import Stream, wait_until


def test_each_watcher_hears_its_own_channel(site):
    one, two = (site + stream_url(channel) for channel in ["table/1 é", "table/2"])
    with Stream(one) as first, Stream(one) as second, Stream(two) as elsewhere:
        announce("table/1 é", 9)
        assert (first.next_revision(), second.next_revision()) == (9, 9)
        announce("table/2", 3)
        assert elsewhere.next_revision() == 3
        assert first.response.headers["Content-Type"] == "text/event-stream"


def test_only_what_commits_is_heard(site):
    with Stream(site + stream_url("table")) as stream:
        with suppress(ZeroDivisionError), transaction.atomic():
            announce("table", 99)
            raise ZeroDivisionError
        with transaction.atomic():
            announce("table", 2)
        assert stream.next_revision() == 2


def test_an_address_that_the_site_did_not_give_out_is_refused(site):
    channel, _ = stream_url("theirs").split(":")
    _, signature = stream_url("mine").split(":")

    for path in [f"{channel}:{signature}", channel, "/live/", "/live/%ff:%00"]:
        assert requests.get(site + path).status_code == 403
    assert requests.post(site + stream_url("mine")).status_code == 405


def test_a_quiet_stream_beats(site, monkeypatch):
    monkeypatch.setattr("encounters.live.stream.HEARTBEAT_SECONDS", 0.01)
    with Stream(site + stream_url("table")) as stream:
        assert stream.response.read(19) == b"retry: 1000\n\n:\n\n:\n\n"


def test_streams_hold_no_threads_and_are_forgotten_when_they_close(site):
    threads = threading.active_count()
    with ExitStack() as stack:
        for number in range(50):
            stack.enter_context(Stream(site + stream_url(f"table-{number}")))
        assert hub.streams == 50
        assert threading.active_count() <= threads
    wait_until(lambda: not hub.streams and not hub.streams_from)


def test_a_full_server_refuses_until_somebody_leaves(site, settings):
    settings.MAX_STREAMS = 1
    url = site + stream_url("table")
    with Stream(url), Stream(url) as second:
        assert second.response.status == 503
    wait_until(lambda: not hub.streams)
    with Stream(url) as third:
        assert third.response.status == 200


@pytest.fixture
def behind_a_proxy(settings):
    settings.TRUSTED_PROXIES = ["127.0.0.1"]


def test_one_address_cannot_take_every_stream(behind_a_proxy, site, settings):
    settings.MAX_STREAMS_PER_ADDRESS = 1
    with ExitStack() as stack:
        statuses = [
            stack.enter_context(
                Stream(site + stream_url("table"), {"X-Forwarded-For": address})
            ).response.status
            for address in ["192.0.2.1", "192.0.2.1", "192.0.2.2", "127.0.0.1", "127.0.0.1"]
        ]
    assert statuses == [200, 429, 200, 200, 200]
