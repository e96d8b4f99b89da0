import random
import re

from playwright.sync_api import expect

from tests.browser.playing import PHONE, make_any_move, play_to_the_end, seal, submit


def test_a_newcomer_is_taught_a_duel_and_offered_the_next_level(new_page):
    page = new_page(reduced_motion="reduce", **PHONE)
    page.goto("/")
    page.get_by_role("button", name="Try a duel now").click()
    expect(page.get_by_text("The higher number hits")).to_be_in_viewport()

    meaning = page.locator(".meaning", has_text="Lucky Dodge")
    expect(meaning).to_be_hidden()
    page.get_by_role("button", name="Lucky Dodge").click()
    expect(meaning).to_be_in_viewport()
    page.keyboard.press("Escape")

    play_to_the_end([page], random.Random(1))
    page.get_by_role("button", name="Try the medium bot").click()
    expect(page.locator("#feed")).to_contain_text("the medium bot")
    expect(page.locator("#primer")).to_have_count(0)


def test_a_rulebook_gives_reasons_and_a_forced_move_is_one_tap(new_page):
    page = new_page(reduced_motion="reduce", **PHONE)
    page.goto("/sparring/?ruleset=plain_stamina")
    page.get_by_role("button", name="Begin the duel").click()
    seal(page, "Assault")
    expect(page.locator("#why")).to_contain_text("Wren Ashdown's action (6)")
    seal(page, "Forward")  # which spends the last of 10 stamina
    submit(page, page.get_by_role("button", name="Seal"))
    expect(page.locator("#feed .answers").first).to_contain_text("Defend")


def test_a_phone_keeps_the_reason_for_a_reveal_in_view(new_page):
    page, rng = new_page(reduced_motion="reduce", **PHONE), random.Random(1)
    page.goto("/")
    page.get_by_role("button", name="Try a duel now").click()
    reveal = page.locator("#feed .answered:has(.answers:not(.single))").first
    for _ in range(6):
        if page.locator(".result").count():
            break
        make_any_move(page, rng)
        reason = reveal.locator(".event:not([data-highlight])").first.text_content()
        expect(page.locator("#stage")).to_contain_text(reason)


def test_a_partys_lesson_starts_from_its_rules_and_tells_of_ones_own_move(new_page):
    page = new_page(reduced_motion="reduce", **PHONE)
    page.goto("/rules/siege/")
    page.get_by_role("button", name="Try it among bots").click()
    expect(page.locator(".card").first).to_contain_text("Battering Ram")
    seal(page, "Attack")
    expect(page.locator("#stage")).to_contain_text("Aldous Brightshield plays Attack")
    expect(page.locator("#why")).to_have_text(
        re.compile("^Why: For Aldous Brightshield, the swing")
    )
    assert page.locator("#why").inner_text().count("the swing") == 1
