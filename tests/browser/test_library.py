"""A rulebook's whole way: uploaded, listed, tried, played, changed and followed."""

import random
import re

from playwright.sync_api import expect

from encounters.models import Encounter
from tests.browser.playing import PHONE, make_any_move, play_to_the_end, sign_in, sign_up
from tests.factories import UserFactory
from tests.library import FIGHT_NIGHT, edited


def press(page, name, role="button"):
    page.get_by_role("main").get_by_role(role, name=name).first.click()


def choose_file(page, text):
    file = {"name": "ours.yaml", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("File").set_input_files(file)


def publish(page, address, text):
    page.goto(address)
    page.get_by_text("Upload or delete").click()
    press(page, "Upload a new version", "link")
    choose_file(page, text)
    press(page, "Publish")


def test_from_an_upload_to_a_character_that_follows(new_page, site):
    rng, ana = random.Random(0), sign_in(new_page(), site, UserFactory(username="ana"))
    ana.goto("/rules/")
    press(ana, "The library", "link")
    press(ana, "Upload a file", "link")
    choose_file(ana, FIGHT_NIGHT)
    press(ana, "Upload")
    ana.get_by_label("Listed").check()
    press(ana, "Save")
    expect(ana.get_by_text("Fight Night is listed.")).to_be_visible()
    address = ana.url

    stranger = new_page(**PHONE)
    stranger.goto("/rulebooks/")
    stranger.get_by_role("searchbox").fill("night ana")
    press(stranger, "Search")
    press(stranger, re.compile("Try it against a bot.*Fight Night"))
    make_any_move(stranger, rng)
    expect(stranger.locator(".roll").first).to_be_visible()

    ana.get_by_label("Private").check()
    press(ana, "Save")
    press(ana, "Challenge someone", "link")
    press(ana, "Issue the challenge")
    ana.wait_for_url("**/tables/**")
    bo = new_page(**PHONE)
    bo.goto(Encounter.objects.get(status="open").get_invite_url())
    press(bo, "Sign up to answer", "link")
    sign_up(bo, "bo")
    press(bo, "Make a new character", "link")
    bo.get_by_label("Name").fill("Ash")
    bo.get_by_label("Rank").fill("5")
    press(bo, "Save")
    press(bo, "Accept")
    play_to_the_end([ana, bo], rng)

    publish(ana, address, edited("rank", "skill"))
    expect(ana.get_by_text("Sheet field Rank is now called Skill.")).to_be_visible()
    bo.goto("/characters/")
    press(bo, "Ash", "link")
    expect(bo.locator(".facts > div", has_text="Skill")).to_contain_text("5")

    publish(ana, address, edited("rank", "skill", "most: 5", "most: 3"))
    expect(ana.get_by_text("Version 3 is published.")).to_be_visible()
    bo.goto("/inbox/")
    press(bo, re.compile("Ash needs mending. Skill is 5, and must be from 0 to 3."), "link")
    press(bo, "Mend the sheet", "link")
    press(bo, "Save")
    expect(bo.locator(".facts > div", has_text="Skill")).to_contain_text("3")
    expect(bo.get_by_text("Needs mending")).to_have_count(0)
