"""The editor's script, and what a phone shows of a duel."""

from playwright.sync_api import expect

from tests import tables
from tests.browser.playing import PHONE, seal, sit
from tests.browser.test_ease import duel_under_way, in_view


def editor(new_page, **options):
    page = new_page(**PHONE, **options)
    page.goto("/lab/?ruleset=hunt")
    page.get_by_text("Options and house rules").click()
    page.locator(".house-rules summary", has_text="Attacking").click()
    return page


def test_the_editor_marks_works_out_chances_and_resets_as_one_types(new_page):
    page = editor(new_page)
    miss, dodge = (
        page.locator("#id_options-hunter_window-up_to-1"),
        page.locator("#id_options-dodge"),
    )
    miss.fill("300")
    dodge.fill("100")
    window = page.locator(".setting.differs").first
    expect(window.locator("[data-chance]")).to_have_text(["5%", "25%", "20%", "40%", "10%"])
    expect(page.get_by_text("2 changed")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    window.get_by_role("checkbox", name="Reset").click()
    expect(miss).to_have_value("200")
    expect(dodge).to_have_value("100")
    page.get_by_label("Reset all to the book").click()
    expect(dodge).to_have_value("250")
    expect(page.locator(".differs")).to_have_count(0)


def test_the_editor_works_without_a_script(new_page):
    page = editor(new_page, java_script_enabled=False)
    page.locator("#id_options-dodge").fill("100")
    page.get_by_role("button", name="Apply changes").click()
    page.get_by_text("Options and house rules (1 changed)").click()
    page.get_by_role("checkbox", name="Reset Dodge").check()
    page.get_by_role("button", name="Apply changes").click()
    expect(page.locator("#id_options-dodge")).to_have_value("250")


def test_a_phone_shows_the_end_of_a_cinematic_duel(new_page, site):
    players = duel_under_way("cinematic", moves=4)
    pages = [sit(new_page, site, player, **PHONE) for player in players]
    seal(pages[0])
    in_view(pages[0].locator(".sealed-choice"))
    seal(pages[1])
    for page in pages:
        in_view(page.locator(".result h2"))


def test_a_phone_shows_a_failed_feint(new_page, site):
    ana, bo = tables.duel("stamina", {"specials": ["feint"], "charisma": 0})
    ana.choose(action=5)
    bo.choose(action=5)
    with tables.loaded_dice(3, 4):
        ana.choose(action=1, declare="feint")
        bo.choose(action=2)
    page = sit(new_page, site, ana, **PHONE)
    in_view(page.locator("#stage .event", has_text="Feint fails"))
