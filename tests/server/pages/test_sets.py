"""A set is named, explained and followed on every page. Its owner's words stay text."""

import gzip
import json
from html import unescape
from pathlib import Path

import pytest

from citow.content import builtin
from citow.content.ids import PHASES
from citow.content.model import Content
from citow.engine import run
from citow.formats.content import changed_content
from citow.formats.positions import read_position, set_up
from citow.learn.differences import set_name
from citow.server.model import Reader
from citow.server.tables.archive import export_game, import_game
from citow.text import Speaker
from tests.server.sitting import Sitting
from tests.servers import HUMANS, bearer

NAME = "<b>Ann’s</b> {box}"
SET = f"""
name = "{NAME}"
board.winning_vp = 30
regions.kislev.value = 7
gods.khorne = {{ starting_vp = 7, starting_upgrades = ["bloodthirster"] }}
gods.nurgle.second_counter = {{ name = "counter-for-kill" }}
upgrades.base.bloodthirster.text.en = "<i>counts as 4</i>"
cards.terror.cost = 3
cards.blood-frenzy.cost = 3

[cards.boom]
new = true
title.en = "<img src=x> {{0}}"
god = "khorne"
cost = 0
effect = [
    {{ do = "raise", number = "conquest", amount = 2 }},
    {{ when = "played", do = "roll", at_least = 2, then = {{ do = "draw" }} }},
]
"""


@pytest.fixture
def set_id(client):
    return client.post("/api/sets", json={"content": SET}).json()["id"]


def words(answer):
    assert answer.status_code == 200, answer.text
    is_json = "json" in answer.headers["content-type"]
    html = json.dumps(answer.json(), ensure_ascii=False) if is_json else answer.text
    assert not any(markup in html for markup in ("<b>Ann", "<i>counts", "<img"))
    return " ".join(unescape(html).split())


def test_every_page_of_a_game_names_its_set(client, set_id):
    game = client.post("/api/games", json={"seats": HUMANS, "set": set_id}).json()["id"]
    assert client.get(f"/api/games/{game}").json()["set"] == {"name": NAME}
    pages = ("/games/{}", "/games/{}/replay", "/join/{}", "/parts/games?game={}")
    pages += ("/parts/games/{}/update", "/rules/aid?game={}", "/referee?game={}")
    for page in pages:
        assert NAME in words(client.get(page.format(game))), page
    assert 'max=\\"30\\"' in words(client.get(f"/parts/games/{game}/update"))


def test_a_guest_reads_how_the_game_differs(client, set_id):
    game = client.post("/api/games", json={"seats": HUMANS, "set": set_id}).json()["id"]
    for page in (f"/join/{game}", f"/parts/games/{game}/1/set"):
        text = words(client.get(page))
        assert 'VP that win: <b>30</b> <span class="quiet">(built-in: 50)' in text
        assert "Starting upgrades: <b>Bloodthirster</b>" in text
        assert "<img src=x> {0}" in text
        assert "Blood Frenzy" in text
        assert "Terror" not in text, "it is not in this game"
    assert "Kezdő GYP: <b>7" in words(
        client.get(f"/join/{game}", headers={"Accept-Language": "hu"})
    )


def test_an_owners_wording_is_marked_and_the_effect_is_beside_it(client, set_id):
    new = client.post("/api/games", json={"seats": HUMANS, "set": set_id}).json()
    sheet = f"/parts/games/{new['id']}/1/cards/base/bloodthirster"
    for answer in (
        client.get(sheet, headers=bearer(new["tokens"]["khorne"])),
        client.get(f"/rules/cards?set={set_id}"),
        client.post(f"/parts/referee/card?set={set_id}&card=bloodthirster"),
    ):
        assert "In the owner’s words: </i><i>counts as 4</i>" in words(answer)
        assert Speaker("en").card_text("base/bloodthirster") in words(answer)


def test_the_reference_follows_a_set(client, set_id):
    head_start = "Khorne starts with 7 VP, and with Bloodthirster already taken."
    for page in ("/rules", "/rules/gods", "/rules/aid", "/parts/rules/aid"):
        assert head_start in words(client.get(f"{page}?set={set_id}")), page
    rules = words(client.get(f"/rules?set={set_id}"))
    assert "30 VP" in rules
    assert "50 VP" not in rules
    assert f'href="/rules/cards?set={set_id}"' in rules
    assert "Terror" in words(client.get(f"/rules/set?set={set_id}"))
    assert "Ann’s" not in words(client.get("/rules/set"))
    assert client.get("/rules?set=" + "0" * 24).status_code == 404


def test_the_referee_asks_for_a_cards_die_and_sums_a_changed_pay(client, set_id):
    def edit(shown, *edits, **focus):
        body = {"position": shown["position"], "focus": shown["focus"] | focus, "edits": edits}
        return client.post(f"/parts/referee?set={set_id}", json=body).json()

    shown = client.post(f"/parts/referee/card?set={set_id}&card=boom").json()
    shown = edit(shown, {"do": "answer", "value": "play boom empire"}, typed_dice=True)
    assert "Roll a die for &lt;img" in shown["html"]
    assert "Khorne draws 1 card" in edit(shown, {"do": "die", "value": 2})["html"]

    position = {"gods": list(HUMANS), "phases": ["corruption"]}
    position["kislev"] = {"khorne": {"cultist": 4, "warrior": 4}, "noble": 1, "cards": ["boom"]}
    html = " ".join(edit(shown | {"position": json.dumps(position)})["html"].split())
    assert "<b>1</b> (Nobles)" in html
    assert "<b>2</b> (&lt;img src=x&gt; {0})" in html
    assert client.post("/parts/referee/card?card=boom").status_code == 422


def test_a_set_outlasts_rematch_play_on_and_export(client, tables, set_id):
    own, content = tables.content, tables.content_of(set_id)
    tables.content = content
    sitting = Sitting(tables).finish()
    tables.content = own
    play_on = client.post(
        f"/parts/games/{sitting.id}/2/play-on", json={"god": "khorne", "level": "easy"}
    )
    imported = tables.store.add(
        import_game(export_game(tables.store.packed(sitting.table)).encode())
    )
    for game in (play_on.json()["id"], imported, tables.rematch(sitting.reader("khorne"))):
        assert tables.view(Reader(tables.store.table(game))).state.rules.content == content
    assert NAME in words(client.get(f"/games/{sitting.id}/review"))


def test_a_variant_without_a_name_gets_one():
    board = builtin().board.model_dump() | {"winning_vp": 20}
    variant = Content.model_validate(builtin().model_dump() | {"board": board})
    assert [set_name(one, Speaker("en")) for one in (variant, builtin())] == ["Custom set", None]


def test_a_reconstructed_cost_is_marked_and_counted(client):
    seats = HUMANS | {"horned-rat": "human"}
    game = client.post("/api/games", json={"seats": seats}).json()["id"]
    mark = 'title="This cost is reconstructed'
    for page in (
        f"/parts/games/{game}/1/gods/horned-rat",
        "/rules",
        "/rules/gods",
        f"/rules/aid?game={game}",
    ):
        assert client.get(page).text.count(mark) == 2, page
    query = {"god": list(seats), "cards": "base", "old_world": "standard"}
    assert "cost: Clan Rat, Vermin Lord." in client.get("/parts/reconstructions", params=query).text


def test_the_table_draws_what_composed_cards_do(client, tables):
    effect = [
        {"do": "make-populous"},
        {"when": "played", "may": True, "do": "lose-vp", "amount": 2},
        {"when": "played", "do": "roll", "at_least": 2, "then": {"do": "gain-counters"}},
    ]
    content = changed_content({"cards": {"blood-frenzy": {"effect": effect}}})
    position = {"gods": list(HUMANS), "phases": list(PHASES[2:]), "dice": [2]}
    position["khorne"] = {"vp": 5, "power": 3, "hand": ["blood-frenzy"]}
    state = set_up(read_position(position, content), content)
    run.advance(state)
    new = tables.create(HUMANS, game=state)

    def after(move):
        table = tables.play_for(tables.store.table(new.id), move)
        path = f"/parts/games/{new.id}/update?after={table.version - 1}&animate=true"
        return words(client.get(path, headers=bearer(new.tokens["khorne"])))

    offered = after("play blood-frenzy norsca")
    assert "Blood Frenzy: will you do this in Norsca?" in offered
    assert "Populous" in client.get(f"/parts/games/{new.id}/2/regions/norsca").text
    played = after("choose norsca")
    assert "−2 VP" in played
    assert "die hit" in played, "the card asks for 2 or more"


def test_a_game_begun_on_the_cards_of_an_earlier_release_has_no_set(client):
    file = gzip.decompress(
        (Path(__file__).parents[1] / "saved/format-1.export.json.gz").read_bytes()
    )
    game = client.post("/api/imports", content=file).json()["id"]
    assert client.get(f"/api/games/{game}").json()["set"] is None
    assert "Custom set" not in client.get(f"/games/{game}").text
