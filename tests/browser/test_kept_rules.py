"""A group keeps house rules from one week to the next."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from encounters.actions import house_rules
from tests.browser.hunting import fill_in, join, start
from tests.browser.playing import PHONE, sign_in
from tests.browser.test_hunts import card, play
from tests.factories import UserFactory
from tests.house_rules import group_of, keep
from tests.tables import loaded_dice


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def add_row(page, name, answers):
    """In the editor's section of roles or of debuffs."""
    rules = page.locator(".house-rules > details").filter(has=page.locator(f"[name^={name}]"))
    rules.locator("> summary").click()
    row = rules.locator(".sheet-row").first
    rules.get_by_text("Add one").click()
    fill_in(row, answers)


def open_lobby(gm, group, title):
    gm.goto(group.get_absolute_url())
    click(gm, "Start a table", "link")
    click(gm, "Run a hunt in this group", "link")
    fill_in(gm, {"Title": title})
    fill_in(gm.get_by_role("group", name="New monster 1", exact=True), {"Monster": "Ember Moth"})
    click(gm, "Save and open the lobby")
    return gm.get_by_label("Link to join this hunt").input_value()


def test_a_group_hunts_by_its_own_rules_and_changes_them_for_next_week(new_page, site):
    user = UserFactory()
    group, gm = group_of(user), sign_in(new_page(reduced_motion="reduce"), site, user)

    gm.goto(group.get_absolute_url())
    click(gm, "Settings", "link")
    gm.get_by_text("Make a set for the group").click()
    click(gm, "New house rules: Jaguar Hunt", "link")
    gm.locator("#id_name").fill("Friday rules")
    bard = {"Name": "bard", "HP": 3, "Enmity": 2, "Group": "Healers"}
    add_row(gm, "rules-roles-own", bard)
    add_row(gm, "rules-debuffs-own", {"Name": "burning", "Damage": 2, "Turns": 2})
    click(gm, "Save")
    click(gm, "Make it the group's default")
    expect(gm.get_by_text("new tables start from these rules")).to_be_visible()
    rules_page = gm.url

    gm.goto("/gm/monsters/add/")
    fill_in(gm, {"Name": "Ember Moth", "Base HP": 20, "Burning": True})
    click(gm, "Save")

    # This week
    link, bo = open_lobby(gm, group, "This week"), new_page(reduced_motion="reduce", **PHONE)
    bo.goto(link)
    expect(bo.get_by_label("The terms")).to_contain_text(
        re.compile("Friday rules, version 1.*Bard.*Burning", re.S)
    )
    join(bo, link, "Bo", "bard")
    with loaded_dice(100, 900):
        start(gm, bo)
    play(gm, "Burning", faces=(1, 300, 100))
    expect(card(bo, "Bo")).to_contain_text(re.compile("Bard.*2/3.*Burning", re.S))
    play(bo, "Attack", faces=[100])
    expect(bo.locator(".result")).to_be_visible()
    log = f"{gm.url}log/"

    # Next week
    gm.goto(rules_page)
    click(gm, "Edit", "link")
    fill_in(gm.locator(".sheet-row:has([value=bard])"), {"HP": 5})
    fill_in(gm, {"Why this change?": "Bards burn too easily."})
    click(gm, "Save")
    expect(gm.locator("#versions")).to_contain_text("Bard · HP: 5 instead of 3")
    link = open_lobby(gm, group, "Next week")
    start(gm, join(bo, link, "Bo", "bard"))
    expect(card(bo, "Bo")).to_contain_text("5/5")

    # Last week's log
    bo.goto(log)
    bo.get_by_text("Sheets and terms").click()
    expect(bo.locator(".terms")).to_contain_text(re.compile("rules, version 1.*HP: 3", re.S))
    expect(card(bo, "Bo")).to_contain_text("0/3")


def test_picking_a_set_shows_its_numbers_and_keeps_the_rest_of_the_form(new_page, site):
    user = UserFactory()
    keep(user, "parity", blow=5, two_dice=True)
    page = sign_in(new_page(**PHONE), site, user)
    page.goto(reverse("challenge-new", args=["parity"]))
    fill_in(page, {"Stakes": "The last pie", "House rules": "Ours, version 1"})
    expect(page.locator("#table-rules .note")).to_contain_text("5 instead of 3")

    page.get_by_text("Change the rules").click()
    page.locator("#id_options-two_dice").uncheck()
    click(page, "Issue the challenge")

    terms = page.locator(".terms").first
    expect(terms).to_contain_text(re.compile("last pie.*version 1, with changes.*5 instead", re.S))
    expect(terms).not_to_contain_text("Two dice")


def test_picking_a_group_shows_its_rules_and_keeps_what_was_typed(new_page, site):
    user = UserFactory()
    house_rules.set_default(user, keep(user, "hunt", group_of(user), heal=5))
    keep(user, "hunt", name="Mine", dodge=100)
    page = sign_in(new_page(**PHONE), site, user)
    page.goto(reverse("gm:encounters_hunt_add"))
    page.get_by_text("Change the rules").click()
    page.locator(".house-rules summary", has_text="Healing").click()
    page.locator("#id_rules-aoe_heal").fill("4")

    page.locator("#id_group").select_option(label="Guild")
    note = page.locator("#table-rules .note")
    expect(note).to_contain_text(re.compile("Ours.*5 instead of 2.*4 instead of 1", re.S))
    page.locator("#id_house_rules").select_option(label="Mine, version 1")
    expect(note).to_contain_text(re.compile("Mine.*100 instead of 250.*4 instead of 1", re.S))
    expect(page.locator("#id_rules-heal")).to_have_value("2")
    expect(page.locator("#id_rules-aoe_heal")).to_have_value("4")
    tops = page.locator(".ranges input:visible")
    assert (
        tops.evaluate_all("all => all.map(top => top.scrollWidth > top.clientWidth)")
        == [False] * 10
    )
