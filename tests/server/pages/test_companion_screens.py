"""What the companion's steps, editor and log offer the people at the table."""

import json
import re

from tests.server.phones import Phone
from tests.servers import HUMANS

SUMMONING = {"gods": list(HUMANS), "phases": ["summoning"], "khorne": {"power": 3}}


def menu(phone, pane, path):
    """The values that one of the editor's menus can add."""
    html = phone.client.post(f"{phone.parts}/draft", json={"place": {"pane": pane}}).json()["html"]
    options = re.search(rf'<select id="{path}".*?</select>', html, re.S)[0]
    return [json.loads(value) for value in re.findall(r"value='(.*?)'", options)]


def test_only_further_copies_of_the_tracks_cards_can_be_revealed(client, tables):
    track = {"phases": ["old-world"], "old_world_track": ["dwarf-trollslayers", "peasant-uprising"]}
    screen = Phone(client, tables, HUMANS, SUMMONING | track).screen()
    assert "reveal dwarf-trollslayers" not in screen
    assert "reveal peasant-uprising" in screen


def test_a_figure_can_be_put_on_an_old_world_card(client, tables):
    eclipse = {"options": {"old_world": "mixed"}, "old_world_track": ["morrslieb-eclipsed"]}
    phone = Phone(client, tables, HUMANS, SUMMONING | eclipse)
    offered = menu(phone, "game", "old_world_captives")
    assert len(offered) == 3 * len(HUMANS)
    phone.correct(old_world_captives=offered[:1])
    assert [captive.card for captive in phone.state.captives] == ["morrslieb-eclipsed"]


def test_an_upgrade_can_be_marked_as_used(client, tables):
    lepers = {"nurgle": {"upgrades": ["lepers"]}, "empire": {"nurgle": {"cultist": 1}}}
    phone = Phone(client, tables, HUMANS, SUMMONING | lepers)
    used = {"god": "nurgle", "figure": "cultist", "used": True}
    assert menu(phone, "board", "empire.special") == [used]
    assert menu(phone, "board", "empire.nurgle.used_upgrades") == ["lepers"]
    assert menu(phone, "gods", "nurgle.used_upgrades") == ["lepers"]
    phone.correct(nurgle={"used_upgrades": ["lepers"]}, empire={"special": [used]})
    assert menu(phone, "gods", "nurgle.used_upgrades") == []


def test_a_board_that_is_set_once_is_one_line_of_the_log(client, tables):
    phone = Phone(client, tables, HUMANS, SUMMONING)
    phone.correct(khorne={"vp": 2})
    changes = {"tilea": {"nurgle": {"cultist": 1}, "khorne": {"warrior": 1}}}
    answer = phone.post("corrections", changes=changes, ends_summoning=True)
    assert answer.status_code == 204, answer.text
    log = client.get(f"{phone.parts}/log").text
    [folded] = re.findall("<details>.*?</details>", log, re.S)
    assert "Changes: 2" in folded
    assert (folded.count("line-correction"), log.count("line-correction")) == (2, 3)


def test_a_board_that_is_nested_too_deep_is_refused(client, tables):
    phone, changes = Phone(client, tables, HUMANS, SUMMONING), {}
    for _ in range(700):
        changes = {"tilea": changes}
    assert phone.post("corrections", changes=changes, ends_summoning=True).status_code == 422
    assert client.post(f"{phone.parts}/draft", json={"changes": changes}).status_code == 422


def test_a_card_to_discard_has_its_printed_title(client, tables):
    phone = Phone(client, tables, HUMANS, SUMMONING | {"phases": ["draw"]}, {"tzeentch": 3})
    screen = client.get(phone.parts, headers={"Accept-Language": "hu"}).json()["html"]
    assert re.search(r'"discard dazzle".*?Dazzle</span><i>Káprázat', screen, re.S)
    assert screen.count('"discard dazzle"') == 1


def test_an_old_world_card_that_asks_something_is_shown_once(client, tables):
    phone = Phone(client, tables, HUMANS, SUMMONING | {"phases": ["old-world"]})
    phone.enter("reveal mass-exodus")
    assert (phone.step(), phone.screen().count('class="card-words"')) == ("question", 1)


def test_every_phone_is_told_of_a_take_back(client, tables):
    phone = Phone(client, tables, HUMANS, SUMMONING)
    phone.enter("summon cultist tilea")
    assert 'data-latest-region="tilea"' in phone.screen()
    assert "Taken back" not in phone.screen()
    phone.post("undo")
    assert "Taken back" in phone.screen()


def test_a_dial_that_turns_after_a_bots_pick_says_what_it_gives(client, tables):
    position = {
        "gods": list(HUMANS),
        "phases": ["end"],
        "old_world_track": ["dwarf-trollslayers"],
        "khorne": {"counters": 1},
        "norsca": {"hero": 1},
        "kislev": {"hero": 1},
    }
    phone = Phone(client, tables, HUMANS | {"nurgle": "easy"}, position)
    phone.bot_plays(phone.state.moves[0].text)
    assert "Reward: Take an upgrade" in phone.screen()
