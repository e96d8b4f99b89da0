from random import Random

from playwright.sync_api import expect

from encounters.actions import thinking

from .playing import make_any_move
from .test_lab import PHONE


def test_the_hard_bots_move_arrives_without_a_reload(new_page, request):
    request.addfinalizer(thinking._thinker.rest)
    page = new_page(**PHONE)
    page.goto("/sparring/?ruleset=shotgun")
    page.get_by_role("radio", name="Hard").check()
    page.get_by_role("button", name="Begin the duel").click()
    make_any_move(page, Random(0))
    expect(page.locator("[data-own-move]")).to_have_count(0)
    thinking.think_for_bots()
    expect(page.locator("#position")).to_contain_text("Round 2")
