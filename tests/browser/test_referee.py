import tomllib

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import citow
from tests.browser.visitor import PHONE


def settled(visitor):
    expect(visitor["#referee[aria-busy=false] .ref-form"]).to_be_visible()
    return visitor


def press(visitor, *things):
    for thing in things:
        visitor.press(thing)
    settled(visitor)


def piece(path):
    return f'[data-path="{path}"] .ref-more'


def assert_accessible(visitor):
    assert [fault["id"] for fault in Axe().run(visitor.page).response["violations"]] == []


def test_a_group_settles_a_battle_on_a_phone_and_saves_it(visit, server):
    group = settled(visit(f"{server.url}/referee", device=PHONE))
    press(group, "[data-region=kislev] .b-name")
    cultist = piece("kislev.nurgle.cultist")
    press(group, piece("kislev.khorne.warrior"), cultist, cultist, piece("kislev.peasant"))
    assert_accessible(group)

    press(group, "[data-tab=result]")
    expect(group["#ask"]).to_contain_text("Khorne rolls in Kislev.")
    press(group, '[data-face="6"]')
    expect(group["#ask"]).to_contain_text("2 more dice.")
    press(group, '[data-face="1"]', '[data-face="2"]')

    group.press('[data-language="hu"]')
    expect(group["html"]).to_have_attribute("lang", "hu")
    press(settled(group), group["#ask .ref-answers button"].first)
    expect(group[".ref-account"]).to_contain_text("Khorne megöli Nurgle kultistáját Kislevben.")
    assert_accessible(group)

    with group.page.expect_download() as download:
        group.press("#save")
    answer = citow.resolve(tomllib.loads(download.value.path().read_text(encoding="utf-8")))
    assert (answer["decision"], answer["kislev"]["nurgle"]["cultist"]) == (None, 1)

    press(group, "#undo")
    expect(group["#ask .ref-answers button"]).to_have_count(2)


def test_a_file_that_cannot_be_opened_leaves_the_position_alone(visit, server):
    def choose(text):
        file = {"name": "<b>$&.toml", "mimeType": "text/plain", "buffer": text.encode()}
        reader["#file"].set_input_files(file)

    reader = settled(visit(f"{server.url}/referee"))
    head = 'gods = ["khorne", "nurgle", "tzeentch"]\n'
    choose(head + "tilea.nurgle.cultist = 3\nphases = ['corruption']")
    expect(reader[".ref-account"]).to_contain_text("Nurgle dominates Tilea")
    with reader.expecting_failed_requests():
        choose(head + "tilia.noble = 1")
        expect(reader["#problem"]).to_contain_text("<b>$&.toml was not opened. There is no key")
    choose("#" * (1024 * 1024 + 1))
    expect(reader["#problem"]).to_contain_text("larger than 1 MB")
    expect(reader[".ref-account"]).to_contain_text("Nurgle dominates Tilea")


def test_keys_work_after_a_reload_and_a_double_tap_goes_on_once(visit, server):
    text = """gods = ["khorne", "nurgle", "tzeentch"]
        phases = ["battle", "corruption"]
        typed_dice = true
        kislev = { khorne.warrior = 1, nurgle = { cultist = 1, corruption = 11 } }"""
    group = settled(visit(f"{server.url}/referee"))
    group["#file"].set_input_files({"name": "a.toml", "mimeType": "", "buffer": text.encode()})
    expect(group["#ask"]).to_contain_text("2 dice")
    group.page.reload()
    settled(group).page.keyboard.type("12")
    expect(group["#go-on"]).to_be_visible()

    group["#go-on"].evaluate("button => { button.click(); button.click(); }")
    expect(settled(group)[".ref-account"]).to_contain_text("for first place in the ruins")
    press(group, "#undo")
    group.press_twice("#go-on", once_shown=".ref-ruin-scored")
    expect(settled(group)[".ref-account"]).to_contain_text("for first place in the ruins")
