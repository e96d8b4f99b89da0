import asyncio
import json
import multiprocessing
import socket
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

import pytest
import requests
from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path

from tabletop.hosting.gateway import Gateway
from tabletop.hosting.threads import Threads

TOKEN = "t" * 32
FORM = f"csrfmiddlewaretoken={TOKEN}&username=Ana&password1=seven+sealed+choices".encode()


def sign_up(site, body):
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={TOKEN}"}
    return requests.post(f"{site}/accounts/signup/", body, headers=headers, allow_redirects=False)


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_a_body_may_reach_the_limit_but_not_pass_it(site, settings, send):
    largest = b"padding=".ljust(settings.MAX_REQUEST_BYTES - len(FORM) - 1, b"x") + b"&" + FORM

    refused = sign_up(site, send(b"x" + largest))
    assert refused.status_code == 413
    assert "10 MB" in refused.text
    assert sign_up(site, send(largest)).status_code == 302


def test_stalled_uploads_hold_no_threads_and_are_never_acted_on(site, settings, django_user_model):
    head = (
        f"POST /accounts/signup/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: csrftoken={TOKEN}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(FORM)}\r\n\r\n"
    )
    with ExitStack() as stack:
        for _ in range(settings.REQUEST_THREADS + 1):
            link = stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(site).port)))
            link.sendall(head.encode() + FORM[:-3])
        assert requests.get(f"{site}/healthz", timeout=30).ok

    assert sign_up(site, FORM).status_code == 302
    assert django_user_model.objects.get().check_password("seven sealed choices")


def echo(request, rest):
    return JsonResponse(
        {"path": rest, "query": request.GET["q"], "cookies": request.COOKIES}
        | {"headers": dict(request.headers)}
    )


def long_download(request):
    return StreamingHttpResponse(b"%07d\n" % line * 1000 for line in range(1000))


urlpatterns = [path("echo/<path:rest>", echo), path("download", long_download)]


@pytest.mark.urls(__name__)
def test_a_request_reaches_django_as_it_was_sent_but_for_headers_with_underscores(site):
    with closing(HTTPConnection(urlsplit(site).netloc)) as link:
        link.putrequest("GET", f"/echo/{quote('Ælfrǣd 剣')}?q={quote('é & 剣')}")
        for name, value in [
            ("Cookie", "a=1"),
            ("Cookie", "b=2"),
            ("Via", "one"),
            ("Via", "two"),
            ("X_Forwarded_Proto", "https"),
        ]:
            link.putheader(name, value)
        link.endheaders()
        seen = json.load(link.getresponse())

    assert (seen["path"], seen["query"]) == ("Ælfrǣd 剣", "é & 剣")
    assert seen["cookies"] == {"a": "1", "b": "2"}
    assert seen["headers"]["Via"] == "one,two"
    assert "X-Forwarded-Proto" not in seen["headers"]


@pytest.mark.urls(__name__)
def test_stalled_downloads_hold_no_threads_and_arrive_whole(site, settings):
    get = partial(requests.get, timeout=30, headers={"Accept-Encoding": "identity"})
    with ExitStack() as stack:
        for _ in range(settings.REQUEST_THREADS + 1):
            download = stack.enter_context(get(f"{site}/download", stream=True))
        assert get(f"{site}/healthz").ok
        assert download.content == b"".join(long_download(None))


@pytest.mark.parametrize(
    ("is_worker", "crowd", "hangs_up"), [(True, 40, True), (True, 4, False), (False, 40, False)]
)
def test_only_a_worker_that_is_behind_hands_connections_on(monkeypatch, is_worker, crowd, hangs_up):
    monkeypatch.setattr(multiprocessing, "parent_process", lambda: is_worker or None)
    scope = {"method": "GET", "path": "/static/icon.svg", "query_string": b"", "headers": []}
    scope |= {"server": ("127.0.0.1", 80), "http_version": "1.1", "scheme": "http"}
    sent = []

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        sent.append(message)

    async def rush():
        gateway = Gateway(threads := Threads(1))
        await asyncio.gather(*(gateway(scope, receive, send) for _ in range(crowd)))
        threads.stop()

    asyncio.run(rush())
    starts = [message for message in sent if "status" in message]
    assert [start["status"] for start in starts] == [200] * crowd
    assert any((b"connection", b"close") in start["headers"] for start in starts) == hangs_up
