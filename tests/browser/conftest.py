import os
import shutil

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.machine import missing

CHROMIUM_NAMES = [
    "chromium-headless-shell",  # It draws no window round a page, so a new page costs far less.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => reportViolation(
  `${event.violatedDirective}: ${event.blockedURI} at ${event.sourceFile}:${event.lineNumber}`
));
"""
# What a page draws as a form is sent is its share of the dice, which would undo `tests.luck`.
FIX_NONCES = """{
  const draw = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (bytes) => window.event?.type === "submit" ? bytes.fill(7) : draw(bytes);
}"""

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    names = [os.environ.get("TABLETOP_TEST_CHROMIUM", ""), *CHROMIUM_NAMES]
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        missing(
            "Chromium",
            "Try `apt install chromium-headless-shell`, or set TABLETOP_TEST_CHROMIUM to its path.",
        )
    # Playwright leaves its event loop marked as running, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield chromium
        chromium.close()
        connections.close_all()


@pytest.fixture
def new_page(browser, site):
    """Opens a page that shares no cookies with any other.

    The test fails if any page breaks the Content-Security-Policy or throws in a script.
    """
    contexts, faults = [], []

    def new_page(**options):
        context = browser.new_context(base_url=site, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.expose_function("reportViolation", lambda text: faults.append(f"CSP: {text}"))
        context.add_init_script(REPORT_VIOLATIONS)
        context.add_init_script(FIX_NONCES)
        context.on("weberror", lambda event: faults.append(f"Script: {event.error}"))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)
