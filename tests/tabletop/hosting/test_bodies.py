import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import requests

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
