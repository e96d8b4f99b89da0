"""What a GM and a party do in a browser to get a hunt under way."""

from playwright.sync_api import expect

from tests.browser.playing import PHONE, catch_up, sign_in, submit
from tests.factories import UserFactory

# By each field's label in the panel.
INTERRUPT = {"Announcement": "The reeds part.", "At round": 2}


def fill_in(scope, answers):
    for label, value in answers.items():
        field = scope.get_by_label(label, exact=True)
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))


def build_hunt(gm, title="Hunt night", monsters=("Thornback Boar",), interrupts=(), terms=None):
    """Prepare a hunt in the panel, which leaves the GM in its lobby. Returns the link to join.

    A monster is a name in the bestiary or, like an interrupt and the terms, answers by label.
    """
    gm.goto("/gm/")
    gm.get_by_role("link", name="Prepare a hunt").click()
    fill_in(gm, {"Title": title, **(terms or {})})
    monsters = [{"Monster": m} if isinstance(m, str) else m for m in monsters]
    for noun, rows in (("monster", monsters), ("interrupt", interrupts)):
        for number, answers in enumerate(rows, 1):
            row = gm.get_by_role("group", name=f"New {noun} {number}", exact=True)
            if not row.is_visible():
                gm.locator("summary:visible", has_text=noun).click()
            fill_in(row, answers)
    gm.get_by_role("button", name="Save and open the lobby").click()
    return gm.get_by_label("Link to join this hunt").input_value()


def join(page, link, name, role):
    """As a guest or, if the page is signed in, with a new character."""
    page.goto(link)
    page.get_by_label("Your hunter's name").fill(name)
    page.locator(f"[name=role][value={role}]").check()
    page.get_by_role("button", name="Join the hunt").click()
    expect(page.locator("#panel")).to_contain_text(name)
    return page


def start(gm, *players):
    expect(gm.locator("#party .who")).to_have_count(len(players))
    submit(gm, gm.get_by_role("button", name="Start the hunt"))
    catch_up(gm, *players)


def gather(new_page, site, **hunt):
    """A lobby, not yet started: the GM, the tank Ana with an account, and two guests on phones.

    They are the healer Bo and the melee Cy. Returns the four pages, and then the link to join.
    """
    gm = sign_in(new_page(reduced_motion="reduce"), site, UserFactory(username="gwen"))
    link = build_hunt(gm, **hunt)
    ana = sign_in(new_page(reduced_motion="reduce"), site, UserFactory(username="ana"))
    join(ana, link, "Ana", "tank")
    bo = join(new_page(reduced_motion="reduce", **PHONE), link, "Bo", "healer")
    cy = join(new_page(reduced_motion="reduce", **PHONE), link, "Cy", "melee")
    return gm, ana, bo, cy, link
