import gzip

import pytest
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.templatetags.static import static

from tabletop.middleware import CompressText

pytestmark = pytest.mark.django_db

SCRIPT = "django_htmx/htmx-2.min.js"
GZIP = {"Accept-Encoding": "gzip"}


def test_health_follows_the_database_whatever_the_host(client, settings):
    settings.ALLOWED_HOSTS = ["duels.example.org"]
    settings.SECURE_SSL_REDIRECT = True

    def fail(*_):
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503


@pytest.mark.parametrize("path", ["/accounts/login/", "/no/such/page/"])
def test_pages_carry_a_strict_policy_and_are_private(client, path):
    response = client.get(path)

    policy = response["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert response["X-Content-Type-Options"] == "nosniff"
    assert "private" in response["Cache-Control"]


def test_pages_and_scripts_are_compressed_but_ranges_are_not(client):
    assert b"Sign in" in gzip.decompress(client.get("/accounts/login/", headers=GZIP).content)

    script = client.get(static(SCRIPT)).getvalue()
    assert gzip.decompress(client.get(static(SCRIPT), headers=GZIP).getvalue()) == script
    part = client.get(static(SCRIPT), headers=GZIP | {"Range": "bytes=0-999"})
    assert part.getvalue() == script[:1000]


@pytest.mark.parametrize(("query", "kept"), [(None, True), ("", False), ("?v=older", False)])
def test_only_the_current_version_of_a_file_is_cached_for_good(client, query, kept):
    response = client.head(static(SCRIPT) if query is None else f"/static/{SCRIPT}{query}")
    assert ("immutable" in response["Cache-Control"]) == kept


@pytest.mark.parametrize(("size", "encoding"), [(7_000, None), (9_000, "gzip")])
def test_only_a_large_fragment_is_worth_compressing(rf, size, encoding):
    compress = CompressText(lambda _: HttpResponse("a" * size, headers={"Content-Length": size}))
    response = compress(rf.get("/", headers=GZIP | {"HX-Request": "true"}))
    assert response.get("Content-Encoding") == encoding
