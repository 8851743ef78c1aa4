"""Somebody at a browser, who uses only what a player can see and touch."""

import random
from contextlib import contextmanager

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

AT_REST = "#table[aria-busy=false]"
ASKED = f"{AT_REST} .answers:not([hidden])"
RESULT = "dialog[open] .verdict"


class Visitor:
    def __init__(self, page, by_touch):
        self.page = page
        self.by_touch = by_touch
        self.errors = []
        self.random = random.Random(1)
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda question: question.accept())

    def _hear(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    @contextmanager
    def expecting_failed_requests(self):
        """The browser itself logs each request that fails or is refused."""
        yield
        self.errors[:] = [error for error in self.errors if "Failed to load resource" not in error]

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def press(self, thing):
        thing = self[thing] if isinstance(thing, str) else thing
        return thing.tap() if self.by_touch else thing.click()

    def point_at(self, thing):
        """A region's middle may be sea or a neighbour, so it is pressed on its name."""
        is_region = thing.get_attribute("data-region")
        self.press(thing.locator(".b-name") if is_region else thing)

    def settled(self):
        expect(self[AT_REST]).to_be_visible()
        return self

    def close_sheet(self):
        self.press("dialog[open] .dismiss button")

    @property
    def version(self):
        return int(self["#table"].get_attribute("data-version"))

    @property
    def game_id(self):
        return self["#table"].get_attribute("data-game")

    def move(self):
        """Makes a move by pointing at lit things, or by a button where nothing is lit."""
        expect(self[ASKED]).to_be_visible()
        before = self.version
        self._point_at_any("#table .legal")
        if self["#table .selected"].count():
            self._point_at_any("[data-region].legal")
        expect(self["#table"]).not_to_have_attribute("data-version", str(before))

    def _point_at_any(self, selector):
        if lit := self[selector].count():
            self.point_at(self[selector].nth(self.random.randrange(lit)))
        else:
            self.press(self[f"{ASKED} .choices button:visible"].first)

    def is_asked_again(self):
        """Waits for the next decision; False if the game ends first."""
        expect(self[f"{ASKED}, {RESULT}"].first).to_be_visible()
        return not self[RESULT].count()
