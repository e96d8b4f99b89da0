import re
import socket
from contextlib import ExitStack

import pytest

from tests.faults.crowds import Crowd

pytestmark = pytest.mark.own_database

LARGE_FILE = "/static/admin/js/vendor/jquery/jquery.js"


def ask_and_never_read(port, path, times=1, cookie=""):
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    link.settimeout(30)
    link.connect(("127.0.0.1", port))
    request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n"
    link.sendall(request.encode() * times)
    return link


def test_watchers_who_never_read_hold_up_neither_play_nor_stopping(host, settings):
    with Crowd(host, tables=2) as crowd, host.serve() as server, ExitStack() as stack:
        crowd.sit_down(server.port)
        page = crowd.pages[0]
        streams = [
            stack.enter_context(ask_and_never_read(server.port, page.stream_path))
            for _ in range(300)
        ]
        cookie = f"sessionid={page.browser.cookies['sessionid']}"
        following = ask_and_never_read(server.port, page.updates_path, cookie=cookie)
        assert stack.enter_context(following).recv(12) == b"HTTP/1.1 200"
        # Revisions are too small to fill the kernel's buffers soon. These replies do fill them.
        downloads = [
            stack.enter_context(ask_and_never_read(server.port, LARGE_FILE, times=30))
            for _ in range(settings.REQUEST_THREADS * host.workers + 1)
        ]
        crowd.play()
        crowd.wait_for_rounds(20)
        crowd.assert_nothing_is_lost()
        assert not crowd.failures
        assert all(link.recv(12) == b"HTTP/1.1 200" for link in downloads)

        heard = b""  # One who reads at last is brought up to date.
        while not re.search(rb"data: %d\n" % page.revision, heard):
            heard += (more := streams[0].recv(65536))
            assert more

        server.process.terminate()
        server.process.wait(30)


def test_it_stops_by_itself_in_the_middle_of_play(host):
    with Crowd(host, tables=3) as crowd, host.serve() as server:
        crowd.sit_down(server.port)
        crowd.play()
        crowd.wait_for_rounds(2)
        server.process.terminate()
        server.process.wait(30)
        crowd.assert_nothing_is_lost(pages_catch_up=False)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", server.port))
