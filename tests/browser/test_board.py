from playwright.sync_api import expect

from tests.browser.playing import PHONE, sign_in
from tests.factories import CharacterFactory


def test_a_standing_challenge_goes_on_the_board_and_its_host_picks_the_takers(new_page, site):
    ana, bo, guest = new_page(), new_page(), new_page(**PHONE)
    sign_in(ana, site, CharacterFactory(name="Ana", ruleset="stamina").owner)
    sign_in(bo, site, CharacterFactory(name="Bo", ruleset="stamina").owner)

    ana.goto("/")
    ana.get_by_role("link", name="Join", exact=True).click()
    ana.get_by_role("link", name="Put up a challenge").click()
    ana.get_by_role("link", name="Stamina Duel").click()
    expect(ana.get_by_label("List it on the board")).to_be_checked()
    ana.get_by_label("Make it a standing challenge").check()
    ana.get_by_role("button", name="Issue the challenge").click()
    ana.get_by_text("Who may take it").click()
    ana.get_by_label("Ask me to approve").check()
    ana.get_by_role("button", name="Save", exact=True).first.click()
    expect(ana.get_by_text("from the board, if you approve")).to_be_visible()

    for page in bo, guest:
        page.goto("/board/")
        page.get_by_role("link", name="Ana's challenge").click()
    guest.get_by_label("Another name").fill("Moth")
    for page in guest, bo:
        page.get_by_role("button", name="Ask for a seat").click()
        expect(page.get_by_role("heading", name="Waiting for the host")).to_be_visible()

    ana.on("dialog", lambda dialog: dialog.accept())
    ana.get_by_role("button", name="Turn down Bo").click()
    ana.get_by_role("button", name="Approve Moth").click()
    expect(bo.get_by_role("heading", name="turned you down")).to_be_visible(timeout=10_000)
    expect(guest.get_by_role("heading", name="Ana vs Moth")).to_be_visible(timeout=10_000)
    ana.locator("#tables-taken").get_by_role("link", name="Ana vs Moth").click()
    expect(ana.locator("#panel .move")).to_be_visible()
