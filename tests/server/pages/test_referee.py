import html
import re
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from pydantic import ValidationError

import citow
from citow.analysis.referee import Workings, play_through
from citow.content import builtin
from citow.formats.content import load_content
from citow.formats.mistakes import Mistake
from citow.formats.parsing import LARGEST_FILE
from citow.formats.positions import read_position
from citow.server.app import create_app
from citow.server.pages.referee import MOST_EDITS, EditRequest
from citow.server.pages.referee.form import PANES, Fault
from citow.server.store.database import open_database
from citow.server.tables.service import Tables
from citow.text import Speaker
from tests.formats.positions.test_mistakes import MISTAKES
from tests.formats.positions.typed import THREE_GODS

EXAMPLES = Path(__file__).parents[3] / "examples"
HEAD = 'gods = ["khorne", "nurgle", "tzeentch", "slaanesh"]\n'
# Much of this has no control on the page.
ODD = f"""{HEAD}phases = ["corruption", "end", "old-world"]
    seed = 18446744073709551615
    old_world_deck = ["Meteor Showers", "peasant-uprising"]
    tzeentch = {{ upgrades = ["horrors"], used_upgrades = ["horrors"], deck = [] }}
    [tilea]
    nurgle.cultist = 3
    tzeentch.warrior = 1
    cards = ["soporific-musk"]
    card_spaces = [2]
    special = [
        {{ god = "nurgle", figure = "cultist", target_of = "soporific-musk", used = true }},
        {{ god = "tzeentch", figure = "warrior", in_space = 1 }},
    ]
"""


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """The referee stores nothing, so one server does for all."""
    url = f"sqlite:///{tmp_path_factory.mktemp('referee') / 'games.db'}"
    with closing(open_database(url)) as database:
        yield TestClient(create_app(Tables(database, builtin())))


def opened(client, text, language="en"):
    headers = {"Accept-Language": language}
    return client.post("/parts/referee/file?name=a.toml", content=text.encode(), headers=headers)


def visited(client, last, *edits, language="en", **focus):
    body = {"position": last["position"], "focus": last["focus"] | focus, "edits": edits}
    return client.post("/parts/referee", json=body, headers={"Accept-Language": language})


def words(answer):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", answer["html"])).split())


def test_what_has_no_control_survives_opening_editing_and_saving(client):
    edit = {"do": "count", "path": ["khorne", "vp"], "value": 1}
    last = visited(client, opened(client, ODD).json(), edit).json()
    saved = client.post("/parts/referee/saved", json={"position": last["position"]}).text
    meant = tomllib.loads(ODD) | {"khorne": {"vp": 1}}
    assert tomllib.loads(saved) == meant


@pytest.mark.parametrize("language", ["en", "hu"])
def test_every_pane_shows_possible_and_impossible_positions(client, language):
    impossible = HEAD + "kislev = { horned-rat.cultist = 1, cards = ['<b>x</b>'] }"
    for text in (ODD, impossible):
        last = opened(client, text).json()
        for pane in PANES:
            answer = visited(client, last, language=language, pane=pane).json()
            assert f'data-pane="{pane}"' in answer["html"]
            assert "<b>x" not in answer["html"]


def test_each_point_is_explained_with_its_sum_and_its_rule(client):
    answer = opened(client, (EXAMPLES / "battle-for-kislev.toml").read_text()).json()
    assert "Dice: 2 (1 warrior) + 2 (Blood Frenzy) = 4" in words(answer)
    assert "VP: 3 (the region’s value) + 1 (Nobles) = 4" in words(answer)
    assert "1 (Khorne) + 10 (Nurgle) + 1 (Warpstones) = 12" in words(answer)
    assert "Reconstructed rules" not in words(answer)
    guessed = f"""{HEAD}phases = ["corruption"]
        options.cards = "morrslieb"
        tilea = {{ nurgle.cultist = 1, cards = ["terror"] }}
    """
    assert re.search("Reconstructed rules shaped.*?Terror", words(opened(client, guessed).json()))
    assert {"B2", "R2", "R4", "R7", "E4"} <= set(re.findall(r'href="/rules#(\w+)', answer["html"]))


def test_the_terms_of_every_sum_come_to_the_engines_total(client):
    text = f"""{HEAD}phases = ["battle", "corruption", "end"]
        dice = [6, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
        old_world_track = ["peasant-uprising"]
        norsca = {{ skaven = 3, nurgle = {{ cultist = 1, corruption = 5 }}, khorne.corruption = 6 }}
        kislev = {{ khorne.warrior = 2, nurgle.warrior = 1, cards = ["influenza"] }}
    """
    playthrough = play_through(
        read_position(tomllib.loads(text), builtin()), builtin(), typed_dice=False
    )
    speaker = Speaker("hu", playthrough.state.rules)
    sums = [
        working
        for step in playthrough.steps
        for event in step.events
        for working in Workings(step, speaker).of(event)
    ]
    for one in sums:
        assert sum(term.amount for term in one.terms) // one.shared_by == one.total
    amounts = [[term.amount for term in one.terms] for one in sums]
    assert amounts[0] == [4, 1]  # two Bloodletters, and a six
    assert [1, -3, 2] in amounts  # Norsca's Resistance, less three Skaven, stops at 0
    shares = [
        event.amount
        for event in playthrough.state.events
        if getattr(event, "reason", "") == "ruin-first"
    ]
    assert (amounts[-1], shares) == ([6, 3], [4, 4])  # a tie for its ruins
    assert "= 9 → 9 ÷ 2, rounded down: 4" in words(opened(client, text).json())


def test_only_the_first_fault_of_a_huge_edit_is_gathered():
    with pytest.raises(ValidationError) as caught:
        EditRequest(edits=[{"do": "set", "path": [0] * 500_000, "value": 0}])
    assert caught.value.error_count() <= 2  # the first item, and that none is left


def test_figures_of_one_class_are_one_term_whatever_marks_them(client):
    text = f"""{HEAD}[kislev]
        nurgle.warrior = 2
        khorne.cultist = 1
        special = [{{ god = "nurgle", figure = "warrior", shielded = true }}]
    """
    assert "Dice: 2 (2 warriors)" in words(opened(client, text).json())


def test_a_file_saved_while_dice_are_wanted_opens_wanting_them(client):
    battle = HEAD + "kislev = { khorne.warrior = 2, nurgle.cultist = 1 }"
    dice = [{"do": "die", "value": face} for face in (5, 2)]
    last = visited(client, opened(client, battle).json(), *dice, typed_dice=True).json()
    again = opened(client, client.post("/parts/referee/saved", json=last).text).json()
    assert "2 more dice" in words(again)
    assert again == last


def test_an_impossible_file_opens_at_its_mistake_in_the_readers_language(client):
    answer = opened(client, HEAD + "[Trollvidék]\nkhorne.vérontó = 7", "hu").json()
    assert (answer["focus"]["pane"], answer["focus"]["region"]) == ("board", "troll-country")
    assert "troll-country.khorne.warrior: Khorne figurái között így 7 harcos lenne" in words(answer)
    assert re.search(r'faulty" data-path="troll-country.khorne.warrior"', answer["html"])


def test_a_misspelt_file_is_refused_with_the_place_and_the_nearest_name(client):
    answer = opened(client, HEAD + "kislev.khorne.warior = 1", "hu")
    detail = "kislev.khorne: Nincs 'warior' nevű kulcs. Erre gondoltál: 'warrior'?"
    assert (answer.status_code, answer.json()["detail"]) == (422, detail)


@pytest.mark.parametrize("text", [text for text, _, _ in MISTAKES])
def test_every_mistake_can_be_said_in_hungarian(text):
    data = THREE_GODS | tomllib.loads(text.replace(";", "\n"))
    with pytest.raises(Mistake) as refused:
        play_through(read_position(data, builtin()), builtin(), typed_dice=True)
    english, hungarian = (Fault.of(refused.value, Speaker(one), builtin()) for one in ("en", "hu"))
    assert english.place == hungarian.place
    assert english.text != hungarian.text


def test_a_refused_edit_changes_nothing_and_is_explained_at_the_control(client):
    last = opened(client, HEAD + "tilea.khorne.daemon = 1").json()
    edit = {"do": "count", "path": ["norsca", "khorne", "daemon"], "value": 1}
    answer = visited(client, last, edit, pane="board", region="norsca").json()
    assert answer["position"] == last["position"]
    assert "That makes 2 greater daemons for Khorne, and the game has 1." in words(answer)


@pytest.mark.parametrize(
    "edit",
    [
        {"do": "set", "path": ["gods", "x", "y"], "value": 1},
        {"do": "set", "path": ["khorne", "vp"], "value": 2.5},
        {"do": "add", "path": ["seed"], "value": 1},
        {"do": "remove", "path": ["tilea", "cards"], "value": 9},
        {"do": "ruin", "region": "tilea", "value": 6},
        {"do": "answer", "value": "pass"},
        {"do": "die", "value": 6},
    ],
)
def test_an_edit_that_makes_no_sense_changes_nothing(client, edit):
    last = opened(client, ODD).json()
    assert visited(client, last, edit).json()["position"] == last["position"]


def test_a_move_that_does_not_fit_is_explained_and_the_question_asked_instead(client):
    text = HEAD + "dice = [4, 1]\nmoves = ['kill peasant']\n"
    text += "kislev = { khorne.warrior = 1, nurgle.cultist = 1, tzeentch.cultist = 1 }"
    last = opened(client, text).json()
    assert re.search("Answer 1, “kill peasant”, does not fit.*Kill Nurgle’s cultist", words(last))
    answer = visited(client, last, {"do": "answer", "value": "kill nurgle cultist"}).json()
    assert "Khorne kills Nurgle’s cultist in Kislev." in words(answer)
    assert "does not fit" not in words(answer)


def test_work_beyond_the_limits_is_refused(client):
    assert opened(client, HEAD.ljust(LARGEST_FILE)).status_code == 200
    assert opened(client, HEAD.ljust(LARGEST_FILE + 1)).status_code == 413
    edits = [{"do": "replay"}] * (MOST_EDITS + 1)
    assert client.post("/parts/referee", json={"edits": edits}).status_code == 422


def test_the_referee_plays_by_the_servers_content(tables, tmp_path):
    (tmp_path / "own.toml").write_text("regions.kislev.value = 1")
    tables.content = load_content(tmp_path / "own.toml")
    text = HEAD + "phases = ['corruption']\nkislev.nurgle.cultist = 2"
    assert citow.resolve(tomllib.loads(text))["nurgle"]["vp"] == 0
    with TestClient(create_app(tables)) as client:
        assert "Nurgle scores 1 VP for dominating Kislev." in words(opened(client, text).json())
