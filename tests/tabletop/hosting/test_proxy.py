"""Runs the nginx configuration in docs/hosting.md, changing only its ports and paths."""

import http.client
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing, contextmanager
from urllib.parse import urlencode, urlsplit

import pytest

from tests.machine import missing
from tests.servers import ROOT, Served, environment, free_port, manage, wait_until

pytestmark = pytest.mark.own_database

SITE = "duels.example.org"
TOKEN = "t" * 32


@contextmanager
def nginx(folder, upstream):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program:
        missing("nginx", "Try `apt install nginx-light`.")
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        ["openssl", *certificate.split(), "-subj", f"/CN={SITE}"], cwd=folder, check=True
    )
    port = free_port()
    documented = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    servers = (
        documented.replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("listen 80", f"listen 127.0.0.1:{free_port()}")
        .replace("127.0.0.1:8000", upstream)
        .replace(f"/etc/letsencrypt/live/{SITE}", str(folder))
    )
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {paths} {servers} }}"
    )

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(listening)
            yield port
        finally:
            process.terminate()


def ask(port, path, form=None, source="127.0.0.1"):
    trust = ssl.create_default_context()
    trust.check_hostname, trust.verify_mode = False, ssl.CERT_NONE
    link = http.client.HTTPSConnection(
        "127.0.0.1", port, context=trust, source_address=(source, 0), timeout=30
    )
    headers = {
        "Host": SITE,
        "Origin": f"https://{SITE}",
        "Cookie": f"csrftoken={TOKEN}",
        "Content-Type": "application/x-www-form-urlencoded",
        "X-Forwarded-For": "192.0.2.99",  # A client's own claim, which must count for nothing.
    }
    body = form and urlencode(form | {"csrfmiddlewaretoken": TOKEN})
    link.request("POST" if form else "GET", path, body, headers)
    return link.getresponse()


def test_streams_pass_through_and_limits_see_each_client(postgres, tmp_path):
    env = environment(
        tmp_path / "data",
        DATABASE_URL=postgres.new_database(migrated=True),
        TABLETOP_URL=f"https://{SITE}",
        TABLETOP_SIGNUPS_PER_HOUR="1",
    )

    def live(code):
        return manage("shell", "-v0", "-c", f"from encounters.live import *; {code}", env=env)

    with Served(env=env) as server, nginx(tmp_path, urlsplit(server.url).netloc) as port:
        first, second, another = (
            ask(port, "/accounts/signup/", {"username": name, "password1": "sealed choice"}, source)
            for name, source in [("Ana", "127.0.0.2"), ("Bo", "127.0.0.2"), ("Cy", "127.0.0.3")]
        )
        assert (first.status, second.status, another.status) == (302, 429, 302)
        assert all("Secure" in c for c in first.headers.get_all("Set-Cookie") if "session" in c)

        with closing(ask(port, live("print(stream_url('table'))").stdout.strip())) as stream:
            live("announce('table', 5)")
            expected = b"retry: 1000\n\nevent: revision\ndata: 5\n\n"
            assert stream.read(len(expected)) == expected
