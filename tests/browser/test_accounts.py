from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}


def check(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_newcomer_follows_a_link_signs_up_and_lands_on_it(new_page, settings):
    settings.MAIL_ENABLED = True
    page = new_page(viewport=PHONE)
    page.goto("/accounts/")
    check(page)

    page.get_by_role("link", name="Make an account").click()
    page.get_by_label("Name").fill("W" * 30)
    page.get_by_label("Password").fill("password")
    page.get_by_label("Email").fill(f"{'w' * 60}@example.org")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("too common")).to_be_visible()
    check(page)

    page.get_by_label("Password").fill("seven sealed choices")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("heading", name="Your account")).to_be_visible()
    check(page)

    for path in ["email/", "password/change/", "password/reset/", "logout/"]:
        page.goto(f"/accounts/{path}")
        check(page)


def test_the_operators_pages_work_under_the_policy(new_page, admin_user):
    page = new_page()
    page.goto("/admin/")
    page.get_by_label("Name").fill(admin_user.username)
    page.get_by_label("Password").fill("password")
    page.get_by_role("button", name="Sign in").click()

    page.get_by_role("link", name="Users").click()
    page.get_by_role("link", name=admin_user.username, exact=True).click()
    page.get_by_label("Time zone").fill("Europe/Paris")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()
