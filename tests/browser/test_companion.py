"""The companion, by touch. benchmarks/companion_taps.py enters whole games in the same way."""

import pytest
from playwright.sync_api import expect

from tests.browser.real_table import AT_REST, FOUR_PEOPLE, People, begin
from tests.browser.visitor import PHONE


@pytest.mark.parametrize(
    ("seats", "most_taps"),
    [(FOUR_PEOPLE, 40), (FOUR_PEOPLE | {"nurgle": "normal"}, 70)],
    ids=["four people who set the board once", "three people and a bot"],
)
def test_a_round_is_entered_in_few_taps(visit, server, seats, most_taps):
    phone = visit(begin(server, seats, seed=2), device=PHONE)
    phone.press('[data-move="auto"]')
    phone.wait_for(".step-cards")
    people = People(phone, server.tables.store, seed=2, sets_board=seats == FOUR_PEOPLE)
    assert people.play(rounds=1) == 1
    assert 0 < people.taps.total() < most_taps


def test_a_game_is_taken_up_followed_by_two_phones_and_outlasts_a_reload(visit, server):
    first = visit(f"{server.url}/referee", device=PHONE)
    first.press('[data-path="empire.khorne.warrior"] .ref-more')
    first.press('[data-path="empire.nurgle.cultist"] .ref-more')
    first.wait_for('[data-path="empire.nurgle.cultist"].present')
    first.press("a[href*=take_up]")
    first["[name=round]"].fill("4")
    first.press("#begin")
    expect(first[".asking"]).to_contain_text("Khorne rolls 2 dice in the Empire")
    expect(first[".top"]).to_contain_text("Round 4")

    with first.page.expect_request("**/parts/phones") as shared:
        first.page.evaluate("document.querySelector('[data-share]').click()")
    key = shared.value.post_data_json["path"].partition("#")[2]
    first.press("#phones [data-close]")
    second = visit(f"{first.page.url}#{key}", device=PHONE)
    second.press('[data-move="roll 2"]')
    expect(first["#faces"]).to_contain_text("So far: 2")
    assert key not in second.page.url

    first.press(".tools [data-correct]")
    first.press('[data-path="empire.nurgle.cultist"] .ref-more')
    expect(first[f'{AT_REST} [data-path="empire.nurgle.cultist"] b']).to_have_text("2")
    expect(first["#screen"]).to_be_hidden()
    first.page.reload()
    first.press("[data-save]")
    expect(second[".chores"]).to_contain_text("cultists from 1 to 2")
    second.press(".tools [data-undo]")
    expect(first[".chores"]).not_to_contain_text("cultists from 1 to 2")


def test_a_typed_number_is_entered_and_the_screen_is_kept_awake_again(visit, server):
    phone = visit(server.url, device=PHONE)
    phone.page.add_init_script(
        """window.locks = 0;
        navigator.wakeLock.request = async () => ++window.locks;"""
    )
    phone.page.goto(begin(server, FOUR_PEOPLE, seed=2))
    phone.press(".tools [data-correct]")
    phone.press("[data-place*=gods]")
    phone['[id="khorne.vp"]'].fill("12")
    phone.press("[data-save]")  # with the field still in focus
    expect(phone[".gods .god-khorne .vp b"]).to_have_text("12")

    locks_once = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        return window.locks;
    }"""
    assert [phone.page.evaluate(locks_once, hidden) for hidden in (True, False)] == [1, 2]
