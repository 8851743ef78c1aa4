"""The workshop's "Test it"."""

import json
import re
from concurrent.futures.process import BrokenProcessPool

import pytest
from fastapi.testclient import TestClient

from citow.server.app import create_app
from citow.server.http.limits import Allowance, Limits
from citow.server.jobs import trials as jobs
from citow.server.store import trials as store
from citow.server.store.trials import TrialStore
from tests.lab.commands import simulate
from tests.servers import THREE, eventually

MIGHTY = 'name = "<b>Mighty</b>"\ngods.khorne.power = 12'
MEEK = 'name = "Meek"\ngods.khorne.power = 2'


@pytest.fixture(autouse=True)
def played(monkeypatch):
    """The arguments of each game. They are played here, since a worker is slow to start."""
    games = []

    def run(_workers, work, *arguments):
        games.append(arguments)
        return work(*arguments)

    monkeypatch.setattr(jobs.Workers, "run", run)
    return games


def publish(client, text):
    return client.post("/api/sets", json={"content": text}).raise_for_status().json()["id"]


def start(client, *texts, **changes):
    sets = [publish(client, text) for text in texts or [MIGHTY]]
    set_up = {"sets": sets, "gods": THREE, "bot": "random", "games": 5}
    return client.post("/parts/trials", json=set_up | changes)


def ended(tables, started):
    trials, trial_id = TrialStore(tables.store.database), started.raise_for_status().json()["id"]
    eventually(lambda: trials.get(trial_id).status != "running")
    return trials.get(trial_id)


def test_a_trial_finds_what_the_lab_finds_and_any_process_shows_it(client, tables, tmp_path):
    trial = ended(tables, start(client, MIGHTY, MEEK))
    for name, text in (("b", MIGHTY), ("c", MEEK)):
        (tmp_path / name).write_text(text)
    files = [f"--compare={tmp_path / name}" for name in "bc"]
    lab = json.loads(simulate("--games=5", "--seed=1", "--json", *files).stdout)
    assert (trial.status, trial.played) == ("done", 5)
    assert trial.findings["differences"] == lab["differences"]
    assert (
        trial.findings["also_compared"][0]["differences"] == lab["also_compared"][0]["differences"]
    )

    elsewhere = TestClient(create_app(tables))
    for language, words in (("en", "Play on to 30 games"), ("hu", "Folytatás 30 játszmáig")):
        page = elsewhere.get(f"/workshop/test/{trial.id}", headers={"Accept-Language": language})
        assert words in page.text and page.text.count('class="whisker"') == 3 * 3 * 3
        assert "&lt;b&gt;Mighty" in page.text and "<b>Mighty" not in page.text
    listed = client.get("/parts/trials", params={"trial": [trial.id, "gone"]}).text
    assert listed.count("<li") == 1 and "Finished: 5 games" in listed


def test_no_game_is_played_twice(client, tables, played):
    ended(tables, start(client, games=2))
    ended(tables, start(client, MIGHTY, MEEK, games=3))
    assert len(played) == len(set(played)) == 3 * 3


def test_another_process_cancels_a_trial_and_its_games_stay(client, tables, monkeypatch):
    monkeypatch.setattr(jobs, "SAVE_SECONDS", 0)
    started = start(client, games=1000)
    path = f"/parts/trials/{started.json()['id']}"
    running = eventually(lambda: client.get(path, params={"played": 0}).text)
    assert 'id="stop"' in running and 'class="verdict"' not in running
    assert TestClient(create_app(tables)).post(f"{path}/stop").status_code == 204
    trial = ended(tables, started)
    eventually(lambda: not client.app.state.trials._clients)
    assert ended(tables, started) == trial
    assert trial.status == "stopped" and 0 < trial.played == trial.findings["games"] < 1000
    assert 'class="verdict"' in client.get(path).text


def test_trials_are_metered_and_end_with_the_server(tables, monkeypatch):
    limits = Limits(trials_per_hour=Allowance(4, 4), trials_at_once=Allowance(1, 1))
    monkeypatch.setattr(jobs, "MOST_RUNNING", 1)
    with TestClient(create_app(tables, limits)) as client:
        first = start(client, games=1000).json()["id"]
        assert start(client).json()["code"] == "too-many-trials-at-once"
        stranger = TestClient(client.app, client=("192.0.2.1", 1))
        assert start(stranger).json()["code"] == "trials-busy"
        client.post(f"/parts/trials/{first}/stop")
        last = start(client, MEEK, games=1000)
        assert [start(client).json()["code"] for _ in range(2)][-1] == "too-many-trials"
    assert ended(tables, last).status == "stopped"


def test_a_client_who_asks_for_too_many_pages_waits_alone_and_can_still_stop(tables):
    with TestClient(create_app(tables, Limits(workshop_per_minute=Allowance(1, 1)))) as client:
        trial = start(client, games=1000).json()["id"]
        listed = f"/parts/trials?trial={trial}"
        assert client.get(listed).status_code == 200
        for path in ("/workshop/test", f"/workshop/test/{trial}", f"/parts/trials/{trial}", listed):
            assert client.get(path).status_code == 429
        assert TestClient(client.app, client=("192.0.2.1", 1)).get(listed).status_code == 200
        assert client.post(f"/parts/trials/{trial}/stop").status_code == 204


def test_a_dead_worker_fails_a_trial_and_the_page_says_so(client, tables, monkeypatch):
    def die(*_):
        raise BrokenProcessPool

    monkeypatch.setattr(client.app.state.trials, "_played", die)
    page = client.get(f"/workshop/test/{ended(tables, start(client)).id}").text
    assert "A fault on the server ended the test after 0 of 5 games" in page


def test_a_trial_whose_server_died_counts_as_stopped_and_old_ones_go(tables, client, monkeypatch):
    trials = TrialStore(tables.store.database)
    set_up = store.SetUp(sets=["any"], gods=THREE, games=5)
    first = trials.add(set_up)
    assert trials.get(first).status == "running"
    monkeypatch.setattr(store, "SILENT_SECONDS", -1)
    assert trials.get(first).status == "stopped"
    monkeypatch.setattr(store, "DAYS_KEPT", -1)
    trials.add(set_up)
    assert client.get(f"/parts/trials/{first}").json()["code"] == "no-trial"


@pytest.mark.parametrize(
    ("text", "changes", "cause"),
    [
        ('name = "Mine"\ngods.slaanesh.power = 9', {}, "“Mine” changes nothing that is in play"),
        (MIGHTY, {"gods": ["khorne"] * 3}, "at least three gods"),
        (MIGHTY, {"games": 1001}, "games"),
        (MIGHTY, {"bot": "my_module:MyBot"}, "bot"),
        (MIGHTY, {"sets": ["unknown"]}, "no such set"),
    ],
)
def test_a_bad_trial_is_refused_with_its_cause(client, played, text, changes, cause):
    assert cause in start(client, text, **changes).json()["detail"]
    assert played == []


@pytest.mark.parametrize(
    ("change", "gods", "cards"),
    [
        ("gods.khorne.power = 9", 4, "base"),
        ("gods.horned-rat.power = 9", 5, "base"),
        ("upgrades.morrslieb.lepers.effect = []", 4, "morrslieb"),
    ],
)
def test_the_form_suggests_a_table_with_the_change_in_play(client, change, gods, cards):
    page = client.get("/workshop/test", params={"set": publish(client, change)}).text
    assert len(re.findall(r'name="god" value="[\w-]+" checked', page)) == gods
    assert f"""'"{cards}"' selected""" in page
