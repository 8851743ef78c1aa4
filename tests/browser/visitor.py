"""Somebody at a browser, who uses only what a player can see and touch."""

import random
import re
from contextlib import contextmanager

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

AT_REST = "#table[aria-busy=false]"
ASKED = f"{AT_REST} .answers:not([hidden])"
RESULT = "dialog[open] .verdict"
MOST_TABS = 120
# Whether the focus is where it is wanted. It must be seen: a region's name lights its ribbon,
# and everything else has an outline.
HAS_FOCUS = """(wanted) => {
    const focused = document.activeElement;
    if (!focused.matches("body, .b-heading") && getComputedStyle(focused).outlineStyle === "none")
        throw new Error(`The focus cannot be seen on ${focused.outerHTML.slice(0, 200)}`);
    return focused.matches(wanted);
}"""


class Visitor:
    def __init__(self, page, by_touch):
        self.page = page
        self.by_touch = by_touch
        self.errors = []
        self.questions = []
        self.agrees = True
        self.random = random.Random(1)
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", self._answer)
        # A test knows what it aims at, so it need not wait as a person must.
        page.add_init_script("localStorage['citow.preference.fresh-ms'] ??= 0")

    def _answer(self, question):
        self.questions.append(question.message)
        return question.accept() if self.agrees else question.dismiss()

    def _hear(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    @contextmanager
    def opening_a_table(self):
        """Gives the addresses asked for. The stream comes last, after the table's first sheet."""
        asked = []
        self.page.on("request", lambda request: asked.append(request.url))
        with self.page.expect_request(re.compile(r"/api/.*/stream")):
            yield asked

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

    def press_twice(self, thing, once_shown):
        """A double click, whose second half comes after the first has brought up `once_shown`."""
        thing = self[thing] if isinstance(thing, str) else thing
        self.page.evaluate("localStorage['citow.preference.fresh-ms'] = 1500")
        thing.hover()
        box = thing.bounding_box()
        press = self.page.touchscreen.tap if self.by_touch else self.page.mouse.click
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        press(*spot)
        self.wait_for(once_shown)
        press(*spot)
        self.page.evaluate("localStorage['citow.preference.fresh-ms'] = 0")
        self["[data-fresh]"].first.wait_for(state="detached")

    def point_at(self, thing):
        """A region's middle may be sea or a neighbour, so it is pressed on its name."""
        is_region = thing.get_attribute("data-region")
        self.press(thing.locator(".b-name") if is_region else thing)

    def tab_to(self, selector, key="Tab"):
        for _ in range(MOST_TABS):
            if self.page.evaluate(HAS_FOCUS, selector):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reaches {selector}")

    def type_keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter(self, selector):
        self.tab_to(selector)
        self.type_keys("Enter")

    def heard(self):
        """What the page has told a screen reader, outside any dialog."""
        return self["body > .announcer p"].all_text_contents()

    def wait_for(self, selector):
        """Cheaper than `expect`, which describes the whole page at every try that fails."""
        self[selector].first.wait_for()

    def wait_past(self, version):
        self.wait_for(f'#table:not([data-version="{version}"])')

    def settled(self):
        self.wait_for(AT_REST)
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
        self.wait_for(ASKED)
        before = self.version
        self._point_at_any("#table .legal")
        if self["#table .selected"].count():
            self._point_at_any("[data-region].legal")
        self.wait_past(before)

    def _point_at_any(self, selector):
        if lit := self[selector].count():
            self.point_at(self[selector].nth(self.random.randrange(lit)))
        else:
            self.press(self[f"{ASKED} .choices button:visible"].first)

    def is_asked_again(self):
        """Waits for the next decision; False if the game ends first."""
        self.wait_for(f"{ASKED}, {RESULT}")
        return not self[RESULT].count()
