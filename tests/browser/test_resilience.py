"""A table under double clicks, extra tabs, dropped connections and lesser browsers."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from encounters.actions import play
from encounters.live import stream_url
from tests import tables
from tests.browser.playing import revision, seal, sign_in, sit


@pytest.fixture
def duelists(site):
    return tables.duel()


def reveals(player):
    return player.encounter.entries.filter(kind="answered").count()


def test_a_double_click_answers_one_prompt(new_page, site):
    ana, bo = tables.duel("parity")
    play.give_orders(bo.viewer, bo.seat.pk, {"roll": "always"})
    page = sit(new_page, site, ana)
    page.locator(".play").click()
    expect(page.locator("#feed .answered")).to_have_count(1)
    # The second click of the pair lands after the reply has put the next round under it.
    page.locator(".play").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.reload()
    assert reveals(ana) == 1


def test_a_second_tab_follows_the_first(new_page, site, duelists):
    ana, _ = duelists
    one, other = sit(new_page, site, ana), sit(new_page, site, ana)
    seal(one, "Heavy")
    expect(other.locator(".sealed-choice")).to_contain_text("Heavy")


def test_a_stale_tab_answers_nothing_and_says_so(new_page, site, duelists):
    ana, bo = duelists
    page = sign_in(new_page(), site, ana.user)
    page.route(re.compile("/live/"), lambda route: route.fulfill(status=204))
    page.goto(ana.url("table"))
    for player in ana, bo:
        player.choose(action=2)
    page.get_by_role("radio", name="Heavy").check()
    page.locator(".play").click()
    expect(page.get_by_role("alert")).to_contain_text("has been settled")
    assert ana.seat.is_awaited


def test_the_back_button_returns_to_the_table_as_it_is_now(new_page, site, duelists):
    ana, bo = duelists
    page = sit(new_page, site, ana)
    page.get_by_role("link", name="Stamina Duel").first.click()
    for player in ana, bo:
        player.choose(action=2)
    page.go_back()
    expect(page.locator("#feed .answered")).to_have_count(1)


def test_a_dropped_connection_is_shown_and_caught_up(new_page, site, duelists):
    ana, bo = duelists
    page = sit(new_page, site, ana)
    page.context.set_offline(True)
    page.get_by_role("radio", name="Heavy").check()
    page.locator(".play").click()
    expect(page.get_by_role("alert")).to_contain_text("may not have been saved")
    expect(page.locator("#connection")).to_be_visible()
    bo.choose(action=3)

    page.context.set_offline(False)
    expect(page.locator("#connection")).to_be_hidden()
    expect(page.locator(".badge.sealed")).to_be_visible()
    seal(page)
    assert bo.hp == 8


def test_an_expired_sign_in_is_shown_and_caught_up(new_page, site, duelists):
    ana, bo = duelists
    page = sit(new_page, site, ana)
    Session.objects.all().delete()
    bo.choose(action=3)
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()

    sign_in(page, site, ana.user)
    ana.choose(action=5)
    expect(page.locator("#feed .answered")).to_have_count(1)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_page_without_its_stream_polls(new_page, site, duelists):
    ana, bo = duelists
    page = sign_in(new_page(), site, ana.user)
    page.route(f"{site}{stream_url(ana.encounter.channel)}?*", lambda route: route.abort())
    page.goto(ana.url("table"))
    bo.choose(action=3)
    expect(page.locator(".badge.sealed")).to_be_visible()


def test_a_whole_duel_by_keyboard_with_each_reveal_announced_once(new_page, site, duelists):
    ana, bo = duelists
    page = sit(new_page, site, ana)
    page.evaluate("""() => {
      window.heard = [];
      const latest = document.getElementById("latest");
      new MutationObserver(() => heard.push(latest.textContent)).observe(latest, {childList: true});
    }""")
    for anas, bos in (6, 2), (4, 2):
        bo.choose(action=bos)
        expect(page.locator(".badge.sealed")).to_be_visible()
        before = revision(page)
        page.keyboard.press(str(anas))
        page.keyboard.press("Enter")
        expect(page.locator("#position")).not_to_have_attribute("data-revision", str(before))
        expect(page.locator("#panel :focus")).to_have_count(1)

    expect(page.locator("#status")).to_have_text("Ana wins")
    first, second = page.evaluate("heard")
    assert "Assault" in first
    assert "Ana wins" in second


def test_a_whole_duel_without_javascript(new_page, site, duelists):
    pages = [sit(new_page, site, player, java_script_enabled=False) for player in duelists]
    for picks in ("Assault", "Jab"), ("Forward", "Jab"):
        for page, pick in zip(pages, picks, strict=True):
            page.get_by_role("link", name="Refresh").click()
            page.get_by_role("radio", name=pick).check()
            page.get_by_role("button", name="Seal").click()
    expect(pages[1].locator("#status")).to_have_text("Ana wins")
