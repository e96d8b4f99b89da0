from playwright.sync_api import expect

from encounters.exports import archive
from tests import tables
from tests.browser.playing import PHONE, sign_in


def test_rolling_in_a_post_in_secret_and_when_called_on(new_page, site):
    referee, ana, _ = tables.hunt()
    gm, player = sign_in(new_page(), site, referee.user), sign_in(new_page(**PHONE), site, ana.user)
    for page in gm, player:
        page.goto(ana.url("table"))

    player.get_by_label("Your post").fill("/roll 2d6+3 to leap the gap")
    player.get_by_role("button", name="Post", exact=True).click()
    expect(gm.locator("#feed")).to_contain_text("Ana rolls 2d6+3 to leap the gap")

    gm.get_by_text("Roll dice").click()
    gm.get_by_label("The dice, and what for").fill("d20 for the ambush")
    gm.get_by_role("button", name="Roll in secret").click()
    expect(gm.locator("#feed")).to_contain_text("The GM rolls d20 for the ambush")
    expect(player.locator("#feed")).to_contain_text("The GM rolls in secret.")
    expect(player.locator("main")).not_to_contain_text("ambush")

    gm.get_by_label("The dice, and what for").fill("d20 to spot the trap")
    gm.get_by_role("button", name="Call for the roll").click()
    player.get_by_role("button", name="Roll for Ana").click()
    expect(gm.locator("#feed")).to_contain_text("Ana rolls d20 to spot the trap")
    expect(gm.locator("#panel")).to_contain_text("d20 to spot the trap from Bo.")
    assert archive.check(referee.viewer).free_rolls == 3
