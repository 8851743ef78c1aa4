"""What the workshop's scripts add to the server's work: keeping, sharing and printing a set."""

import pytest
from playwright.sync_api import expect

from citow.formats.content import load_content
from tests.browser.visitor import PHONE, Visitor

PIXELS_PER_MM = 96 / 25.4
OVERFLOWS = "face => face.scrollHeight > face.clientHeight"


def at_rest(visitor):
    visitor.wait_for("#workshop[aria-busy=false]")
    return visitor


def press(visitor, name):
    at_rest(visitor).press(visitor.button(name).first)
    at_rest(visitor)


def pick(visitor, **choices):
    for label, word in choices.items():
        visitor.page.get_by_label(label.replace("_", " "), exact=True).last.select_option(
            label=word
        )
        at_rest(visitor)


def test_a_card_outlives_a_reload_and_another_tab_and_is_shared_and_printed(visit, server):
    owner = visit(f"{server.url}/workshop", device=PHONE)
    tab = Visitor(owner.page.context.new_page(), by_touch=True)
    tab.page.goto(f"{server.url}/workshop?item=doomwheel")

    press(owner, "New Chaos card")
    pick(owner, God="Nurgle", Cost="1")
    press(owner, "Something happens")
    pick(owner, What_happens="Draw cards", How_many="2")
    press(owner, "A condition")
    expect(owner.page.get_by_label("Look at")).to_be_focused()
    pick(owner, Look_at="The region is populous")
    owner.page.get_by_label("English title").fill("<b>Grave Wind")
    owner.page.reload()
    expect(owner[".ws-look"]).to_contain_text("if the region is populous, draw 2 cards")
    press(tab, "Matches mine")
    owner.press("#own-words summary")
    owner.page.get_by_label("English text").fill("Many words. " * 50)
    press(owner, "Save")
    press(owner, "Back")

    with owner.page.expect_download() as download:
        press(owner, "Save as a file")
    content = load_content(download.value.path())
    assert content.cards["doomwheel"].grade == "A"
    assert content.cards["b-grave-wind"].title == {"en": "<b>Grave Wind"}

    press(owner, "Share a link")
    owner.wait_for("dialog[open]")
    friend = at_rest(visit(link := owner["#link"].input_value()))
    friend.page.goto(link)
    expect(at_rest(friend)["#set option"]).to_have_text(["My box"])
    press(friend, "Print cards")
    friend.page.emulate_media(media="print")
    friend["#notice"].evaluate("notice => notice.togglePopover(true)")
    assert friend["#notice"].is_hidden()
    box = friend[".ws-printed .face"].bounding_box()
    size = box["width"] / PIXELS_PER_MM, box["height"] / PIXELS_PER_MM
    assert size == pytest.approx((41, 63), abs=0.1)
    assert not friend[".ws-printed .face"].evaluate(OVERFLOWS)
    assert tab.errors == []
