from playwright.sync_api import expect

from .playing import PHONE, sign_up


def test_a_visitor_answers_the_questions_and_plays(new_page):
    page = new_page(**PHONE)
    page.goto("/rulebooks/new/")
    rules = page.locator("#your-rules")
    expect(page.get_by_label("The moves")).to_be_hidden()
    page.get_by_label("one beats another").check()
    expect(page.get_by_label("What you roll")).to_be_hidden()
    expect(rules).to_contain_text("Strike (beats Feint)")

    page.get_by_label("Both sides roll").check()
    page.get_by_label("What you roll").fill("rank")
    expect(page.locator("#roll-errors")).to_contain_text("A roll needs dice")
    page.get_by_label("What you roll").fill("d20 + rank")
    page.get_by_label("Double on").fill("20")
    expect(rules).to_contain_text("If your attack is a natural 20")
    expect(page.locator("#roll-errors")).to_be_hidden()

    page.get_by_role("button", name="Make it").click()
    sign_up(page, "Wren")
    page.get_by_role("button", name="Make it").first.click()
    expect(page.get_by_role("link", name="Challenge someone")).to_be_visible()
    page.get_by_role("link", name="Change the rules").click()
    page.get_by_role("button", name="Try it against a bot").click()
    page.locator("#panel .play").click()
    expect(page.locator("#feed")).to_contain_text("d20 for attack")
    page.get_by_role("link", name="Back to the builder").click()
    expect(page.locator("#playtest")).to_contain_text("Playtest of version 1")
