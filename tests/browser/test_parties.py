"""Rulebooks in which a party fights a GM's foes."""

import random
import re

from django.urls import reverse
from playwright.sync_api import expect

from encounters.models import Encounter
from rulesets.verify import verify
from tests.browser.hunting import fill_in
from tests.browser.playing import PHONE, catch_up, play_to_the_end, seal, sign_in, submit
from tests.browser.scoring import change
from tests.factories import UserFactory


def at_the_panel(new_page, site):
    gm = sign_in(new_page(reduced_motion="reduce"), site, UserFactory(username="gwen"))
    gm.goto("/gm/")
    gm.get_by_text("more systems with a GM").click()
    return gm


def join(new_page, gm, name, sheet):
    page = new_page(reduced_motion="reduce", **PHONE)
    page.goto(gm.locator("#invite-link").input_value())
    fill_in(page, {"Your fighter's name": name, **sheet})
    page.get_by_role("button", name="Join the fight").click()
    expect(gm.locator("#panel")).to_contain_text(name)
    return page


def press(page, name):
    submit(page, page.get_by_role("button", name=name))


def use_power(gm, title, answers, on=None):
    if on:
        form = change(gm, on, title)
    else:
        gm.get_by_role("radio", name=title).check()
        form = gm.get_by_role("form", name=title)
    fill_in(form, answers)
    submit(gm, form.get_by_role("button", name=title))


def card(page, name):
    return page.locator(".card").filter(has=page.get_by_text(name, exact=True))


def export_verifies(gm):
    export = gm.request.get(reverse("export-json", args=[Encounter.objects.get().code]))
    return verify(export.body()).is_finished


def test_a_gm_runs_a_clan_raid_from_the_console(new_page, site):
    gm = at_the_panel(new_page, site)
    gm.get_by_role("link", name=re.compile("Prepare.*Clan Raid")).click()
    fill_in(gm, {"Title": "Raid night"})
    fill_in(gm.get_by_role("group", name="New foe 1", exact=True), {"Foe": "Dire Wolf"})
    gm.get_by_role("button", name="Save and open the lobby").click()
    bo = join(new_page, gm, "Bo", {"Rank": "Overseer", "Calling": "Shaman"})
    press(gm, "Start the fight")

    use_power(gm, "Add foe", {"Foe": "Ogre Warlord"})
    expect(card(bo, "Ogre Warlord")).to_contain_text("10/10")
    use_power(gm, "Remove foe", {}, on="Ogre Warlord")
    use_power(gm, "Give condition", {"Condition": "Burning"}, on="Dire Wolf")
    expect(card(bo, "Dire Wolf")).to_contain_text("Burning")
    use_power(gm, "Set track", {"To": 1}, on="Bo")
    expect(card(bo, "Bo")).to_contain_text("1/8")
    press(gm, "Undo the last move")
    expect(card(bo, "Bo")).to_contain_text("8/8")

    cy = join(new_page, gm, "Cy", {})
    press(gm, "Admit Cy")
    use_power(gm, "Set track", {"To": 3}, on="Dire Wolf")  # which Burning will take
    play_to_the_end([gm, bo, cy], random.Random(1))
    expect(bo.locator(".result")).to_contain_text("Party win")
    assert export_verifies(gm)


def test_a_party_withstands_a_siege(new_page, site):
    gm = at_the_panel(new_page, site)
    gm.get_by_role("button", name=re.compile("Fight it.*Raiding Band")).click()
    gm.get_by_label("Fixed HP for Raiding Band").fill("7")
    press(gm, "Set HP")
    bo, cy = (join(new_page, gm, name, {}) for name in ("Bo", "Cy"))
    press(gm, "Start the fight")
    catch_up(gm, bo, cy)

    seal(bo, re.compile("^Attack"))
    catch_up(gm, bo)
    gm.get_by_role("link", name="Act for Cy").click()
    gm.locator(".on-card").get_by_role("radio", name=re.compile("^Attack")).check()
    submit(gm, gm.locator(".on-card .play"))
    expect(gm.locator("#panel .move")).to_contain_text("Who must defend?")
    play_to_the_end([gm, bo, cy], random.Random(1))
    expect(cy.locator(".result")).to_contain_text(re.compile("(Party|Foes) win"))
    assert export_verifies(gm)
