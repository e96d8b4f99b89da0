import re

from playwright.sync_api import expect

from tests import tables
from tests.browser.hunting import INTERRUPT, fill_in, gather, join, start
from tests.browser.playing import PHONE, catch_up, seal, sit, submit
from tests.browser.scoring import change
from tests.tables import loaded_dice

BOAR = "Thornback Boar"  # with 3 HP, and 3 more for each hunter


def card(page, name):
    return page.locator(".card").filter(has=page.get_by_text(name, exact=True))


def press(page, name):
    submit(page, page.get_by_role("button", name=name))


def power(gm, name, title, answers):
    form = change(gm, name, title)
    fill_in(form, answers)
    return form


def play(page, *picks, faces=()):
    """Wait for the player's move, and make it."""
    expect(page.locator("#status")).to_have_text("Your move")
    with loaded_dice(*faces):
        seal(page, *(re.compile(f"^{pick}") for pick in picks))


def test_a_gm_builds_a_hunt_and_runs_it_to_its_end(new_page, site):
    gm, ana, bo, cy, link = gather(new_page, site, interrupts=[INTERRUPT])
    with loaded_dice(900, 600, 800, 700):
        start(gm, ana, bo, cy)
    expect(gm.locator(".order li")).to_have_text(["Ana now", "Cy next", BOAR, "Bo"])
    expect(cy.locator("#next-turn")).to_have_text("You are next.")
    expect(bo.locator("#next-turn")).to_have_text("You act in 3 turns.")
    # The GM starts on a ruling, which outlasts the players' moves.
    snare = {"HP": 3, "Reason (optional)": "It is caught in a snare"}
    ruling = power(gm, BOAR, "Set HP", snare)

    # A combo
    play(ana, "Combo", "With Cy")
    expect(cy.locator("#status")).to_have_text("Your move")
    with loaded_dice(600, 600):
        press(cy, "Join the combo")
    catch_up(ana, cy)
    press(ana, "Full damage")
    expect(card(gm, BOAR)).to_contain_text("8/12")
    expect(ruling.get_by_label("Reason")).to_have_value("It is caught in a snare")
    gm.keyboard.press("Escape")

    # An AOE with a debuff, and a cleanse
    play(gm, "AOE", "Bleed", faces=(500, 900, 100, 900, 100))
    expect(card(cy, "Cy")).to_contain_text(re.compile("3/4.*Bleed", re.S))
    assert INTERRUPT["Announcement"] not in bo.content()
    play(bo, "Cleanse", faces=[500])
    expect(card(cy, "Cy")).not_to_contain_text("Bleed")

    # The prepared interrupt
    for page in gm, ana, bo, cy:
        expect(page.locator("#alert")).to_contain_text(INTERRUPT["Announcement"])

    # A late join
    di = join(new_page(reduced_motion="reduce", **PHONE), link, "Di", "caster")
    catch_up(gm, di)
    with loaded_dice(1000):
        press(gm, "Admit Di")
    expect(card(di, BOAR)).to_contain_text("11/15")
    expect(di.locator("#status")).to_have_text("Waiting for Ana")

    # An undo
    catch_up(gm, ana)
    play(ana, faces=[10])
    expect(card(gm, "Ana")).to_contain_text("4/5")
    press(gm, "Undo the last move")
    expect(card(ana, "Ana")).to_contain_text("5/5")
    expect(bo.locator("#feed .struck")).to_contain_text("critically misses")
    press(gm, "Skip Ana")

    submit(gm, power(gm, BOAR, "Set HP", snare).get_by_role("button"))
    for page in gm, cy:
        expect(page.locator("#feed")).to_contain_text("gwen's reason: It is caught in a snare")
    expect(ruling).to_have_count(0)

    play(cy, faces=[950])
    for page in gm, ana, bo, cy, di:
        expect(page.locator("#status")).to_have_text("Hunters win")


def test_three_players_hunt_at_the_sealed_pace(new_page, site):
    gm, ana, bo, cy, _ = gather(new_page, site, terms={"Pace": "Sealed rounds"})
    with loaded_dice(900, 600, 800, 700):
        start(gm, ana, bo, cy)

    # Cy has wandered off.
    for page, picks in (ana, []), (bo, ["Dodge"]), (gm, ["Pass"]):
        catch_up(gm, ana, bo)
        play(page, *picks)
    expect(gm.locator(".card.awaited .who b")).to_have_text(["Cy"])
    assert "Dodge" not in gm.content()
    with loaded_dice(950):
        press(gm, "Reveal now")
    expect(cy.locator("#feed .answers")).to_contain_text(re.compile(r"Cy by default\s+Pass"))
    expect(card(bo, BOAR)).to_contain_text("9/12")

    # The GM acts for Cy, and isn't put off by the others' sealing.
    gm.get_by_role("link", name="Act for Cy").click()
    for_cy = gm.locator(".on-card .move")
    for_cy.get_by_role("radio", name="Dodge").check()
    for page, picks in (ana, []), (bo, []), (gm, ["Pass"]):
        catch_up(gm, ana, bo)
        play(page, *picks)
    with loaded_dice(950, 950):
        submit(gm, for_cy.get_by_role("button", name="Seal"))
    expect(cy.locator("#feed .answers").first).to_contain_text(re.compile(r"Cy by the GM\s+Dodge"))

    for page, picks, faces in (gm, ["Pass"], []), (ana, [], []), (bo, [], []), (cy, [], [600, 600]):
        catch_up(gm, ana, bo, cy)
        play(page, *picks, faces=faces)
    for page in gm, ana, bo, cy:
        expect(page.locator("#status")).to_have_text("Hunters win")


def test_a_gm_rolls_for_stragglers_benches_one_and_copies_a_result(new_page, site):
    master, player, _ = tables.hunt(typed_rolls=True)
    gm = sit(new_page, site, master, permissions=["clipboard-read", "clipboard-write"])
    ana = sit(new_page, site, player, **PHONE)
    ana.get_by_label("Your roll").fill("0")
    press(ana, "Enter roll")
    catch_up(gm, ana)
    with loaded_dice(900, 500):
        press(gm, "Roll for the rest")
    expect(ana.locator("#feed .roll", has_text="typed in")).to_contain_text("Ana")

    submit(gm, change(gm, "Bo", "Bench").get_by_role("button"))
    expect(card(ana, "Bo")).to_contain_text("Benched")
    gm.locator("#feed .entry").first.get_by_role("button", name="Copy for chat").click()
    expect(gm.locator("#alert")).to_contain_text("Copied.")
    assert gm.evaluate("navigator.clipboard.readText()") == "Bo is benched."
