import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import LAPTOP, Visitor

# Generous, since these tests share a few cores with their servers and bots.
PATIENCE_MS = 90_000
expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    """None leaves it to Playwright's own download. The shell has no windows to draw."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    on_path = map(shutil.which, names)
    return os.environ.get("CITOW_CHROMIUM") or next(filter(None, on_path), None)


# It keeps an event loop running, which tests in other folders must not inherit.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    # The terrain and the paper's grain are slow to paint, and no test can see them.
    # The flag replaces Playwright's own, which says that there is a mouse.
    mouse = "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"
    args = ["--disable-gpu", f"--blink-settings=imagesEnabled=false,{mouse}"]
    with playwright.chromium.launch(executable_path=find_chromium(), args=args) as chromium:
        yield chromium


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. A console error there fails the test."""
    visitors = []

    def open_browser(url, *, device=LAPTOP, locale="en-GB", pace=0):
        context = browser.new_context(locale=locale, reduced_motion="reduce", **device)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(f"localStorage['citow.preference.pace'] ??= {pace}")
        visitors.append(Visitor(context.new_page(), by_touch=device.get("has_touch", False)))
        visitors[-1].page.goto(url)
        return visitors[-1]

    yield open_browser
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []


@pytest.fixture
def sit(visit, server):
    """Opens a seat's private link."""

    def open_seat(table, god, **browser_options):
        link = f"{server.url}/games/{table.id}#seat={table.tokens[god]}"
        return visit(link, **browser_options).settled()

    return open_seat
