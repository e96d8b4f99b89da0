"""What a GM does in a browser to keep score for people who aren't on the site."""

from playwright.sync_api import expect

from tests.browser.playing import revision, submit


def seat(gm, *names):
    """Tick these characters in the lobby, and seat them."""
    for name in names:
        gm.get_by_role("checkbox", name=name).check()
    submit(gm, gm.get_by_role("button", name="Seat those ticked"))


def enter(gm, text=""):
    """Put a number or some chat in the roll box, and press Enter."""
    before = revision(gm)
    gm.locator("#rolls").fill(text)
    gm.locator("#rolls").press("Enter")
    expect(gm.locator("#position")).not_to_have_attribute("data-revision", str(before))
    expect(gm.locator("#panel.htmx-settling")).to_have_count(0)


def paste(gm, text):
    """Enter lines of chat, then press Enter wherever they wait: at a foe, or at a healer.

    A foe's turn that is left open afterwards takes `enter(gm)`, or the next paste's Enter.
    """
    enter(gm, text)
    while gm.locator("#held").count():
        expect(gm.locator(".doubt.warning")).to_have_count(0)
        enter(gm)


def chat(rolls, minute):
    """Final Fantasy XIV's lines for these faces, by name. Give each paste a minute of its own."""
    time = f"[{20 + minute // 60}:{minute % 60:02}]"
    return "\n".join(f"{time}Random! {name} rolls a {face}." for name, face in rolls.items())


def change(gm, name, power):
    """Open a power on a seat's card. Returns its form."""
    gm.get_by_role("link", name=f"Change {name}", exact=True).click()
    opened = gm.locator(".on-card:not(:empty)")
    form = opened.locator(f"form[aria-label='{power}']")
    expect(form).to_have_count(1)
    if opened.locator(f"details form[aria-label='{power}']").count():
        opened.locator("summary").click()
    opened.get_by_role("radio", name=power, exact=True).check()
    return form
