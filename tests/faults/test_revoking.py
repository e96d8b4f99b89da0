from contextlib import ExitStack

import pytest

from tests.benchmarks.playing import play_round
from tests.benchmarks.sites import Site
from tests.faults.crowds import Crowd
from tests.servers import Stream, manage

pytestmark = pytest.mark.own_database


def test_access_that_another_process_takes_away_ends_its_streams(postgres, tmp_path):
    host = Site(tmp_path, postgres, workers=2)
    with Crowd(host, tables=1) as crowd, host.serve() as server, ExitStack() as stack:
        crowd.sit_down(server.port)
        ana, bo, _ = crowd.pages

        def open_streams(page):
            cookie = {"Cookie": f"sessionid={page.browser.cookies['sessionid']}"}
            url = server.url + page.updates_path
            return [stack.enter_context(Stream(url, cookie)) for _ in range(8)]

        anas, bos = open_streams(ana), open_streams(bo)
        crowd.run(ana.submit(*ana.fill_in()))
        assert all(stream.next_update() for stream in anas + bos)

        session = ana.browser.cookies["sessionid"]
        manage("shell", "-c", f"Session.objects.get(pk='{session}').delete()", env=host.env)
        crowd.run(play_round([bo]))
        assert all("answered" in stream.next_update()[2] for stream in bos)
        assert not any(stream.next_update() for stream in anas)
