"""What players do in a browser."""

import re

from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from tests.factories import PASSWORD

PHONE = {"viewport": {"width": 360, "height": 740}}


def sign_up(page, name):
    """Fill in the sign-up form that the page is on."""
    page.locator("[name=username]").fill(name)
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_role("main").get_by_role("button", name=re.compile("sign up", re.I)).click()


def sign_in(page, site, user):
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site}])
    return page


def sit(new_page, site, player, **options):
    """A browser of this `tests.tables.Player`'s own, open at their table."""
    page = sign_in(new_page(**options), site, player.user)
    page.goto(player.url("table"))
    return page


def revision(page):
    return int(page.locator("#position").get_attribute("data-revision"))


def catch_up(*pages):
    """Wait until every page shows the newest revision that any of them has."""
    newest = max(map(revision, pages))
    for page in pages:
        expect(page.locator("#position")).to_have_attribute("data-revision", str(newest))


def submit(page, button):
    before = revision(page)
    button.click()
    expect(page.locator("#position")).not_to_have_attribute("data-revision", str(before))


def seal(page, *picks):
    move = page.locator("#panel .move").first
    for pick in picks:
        move.get_by_role("radio", name=pick).check()
    submit(page, move.locator(".play"))


def make_any_move(page, rng):
    """Answer the first open question, picking at random wherever nothing is picked yet."""
    move = page.locator("#panel .move:not(:has(.sealed-choice))").first
    if not move.locator(".play").count():
        return submit(page, rng.choice(move.locator("button.pick:enabled").all()))
    for group in move.locator("> .picks:not(:has(> .pick > :checked))").element_handles():
        rng.choice(group.query_selector_all(":scope > .pick > input:enabled")).check()
    return submit(page, move.locator(".play"))


def play_to_the_end(pages, rng, most_moves=400):
    for _ in range(most_moves):
        catch_up(*pages)
        if pages[0].locator(".result").count():
            return
        make_any_move(next(p for p in pages if p.locator("[data-own-move]").count()), rng)
    raise AssertionError("The fight didn't end.")
