import pytest
from playwright.sync_api import expect

from tests.benchmarks.sites import Site
from tests.browser.playing import seal

pytestmark = pytest.mark.own_database


def test_a_page_catches_up_by_itself_after_its_server_is_killed(browser, tmp_path):
    host = Site(tmp_path)
    [table] = host.seed("duels", 1)

    def sit(context, server, cookies):
        context.add_cookies(
            [{"name": n, "value": v, "url": server.url} for n, v in cookies.items()]
        )
        page = context.new_page()
        page.goto(server.url + table["path"])
        return page

    with browser.new_context() as anas, browser.new_context() as bos:
        with host.serve() as first:
            ana = sit(anas, first, table["people"][0])
            ana.evaluate("window.wasNeverReloaded = true")
            seal(ana, "(3)")
            first.process.kill()
        expect(ana.locator("#connection")).to_be_visible()

        # On another port, so that the reveal comes while her page can hear nothing.
        with host.serve() as elsewhere:
            seal(sit(bos, elsewhere, table["people"][1]), "(5)")

        with host.serve(first.port):
            expect(ana.locator("#feed .answered")).to_contain_text(["(3)"])
            expect(ana.locator("#connection")).to_be_hidden()
            seal(ana, "(2)")
            assert ana.evaluate("window.wasNeverReloaded")
