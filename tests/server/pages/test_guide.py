"""The guided round as its page is served. No bots are at work, so the test moves the rivals."""

import re
from html import unescape

import pytest
from fastapi.testclient import TestClient

from citow.content.ids import LANGUAGES
from citow.formats.content import load_content
from citow.learn.guided_round import LESSONS, MOVES_BEFORE, scripted_moves
from citow.server.app import create_app
from citow.server.model import Reader
from citow.server.tables.service import Tables
from tests.servers import bearer

NUMBERS = {lesson.id: number for number, lesson in enumerate(LESSONS)}


class Learner:
    def __init__(self, client, tables):
        new = client.post("/parts/guided-games").json()
        self.client, self.tables, self.id = client, tables, new["id"]
        self.token = new["tokens"]["khorne"]

    @property
    def reader(self):
        return self.tables.reader(self.id, self.token)

    def update(self, lesson, language="en", **query):
        headers = bearer(self.token) | {"Accept-Language": language}
        path, query = f"/parts/games/{self.id}/update", {"lesson": lesson, **query}
        return self.client.get(path, params=query, headers=headers).raise_for_status().json()

    def make_scripted_move(self):
        table = self.reader.table
        legal = self.tables.view(Reader(table, table.to_move)).moves
        self.tables.play_for(table, scripted_moves(self.tables.standing_moves(table), legal)[0])

    def reach(self, lesson, **query):
        """Its update, once the moves before it are made."""
        while len(self.tables.standing_moves(self.reader.table)) < MOVES_BEFORE[NUMBERS[lesson]]:
            self.make_scripted_move()
        return self.update(NUMBERS[lesson], **query)


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


@pytest.fixture
def learner(client, tables):
    return Learner(client, tables)


def test_every_lesson_is_worded_with_the_engines_figures(learner):
    told = {
        (lesson.id, language): words(learner.reach(lesson.id, language=language)["parts"]["guide"])
        for lesson in LESSONS
        for language in LANGUAGES
    }
    assert "8 rounds at most" in told["clock", "en"]
    assert "Nurgle has 3 in Estalia" in told["resisted", "en"]
    assert "pays its number, 2, and 1 more for the Noble there: 3 VP" in told["dominated", "en"]
    assert "Estalia így áll: 6/12" in told["corruption", "hu"]
    assert "yours turns 2 steps" in told["ticks", "en"]


def test_a_lesson_holds_the_page_part_of_the_way_through_a_move(learner):
    counter = learner.reach("counter")
    assert counter["is_held"]
    assert words(counter["log"]).endswith("Khorne earns a dial counter in Bretonnia.")
    shown = {"after": counter["version"], "events": counter["events"], "animate": True}
    assert [
        words(frame["log"]) for frame in learner.update(NUMBERS["loss"], **shown)["frames"]
    ] == [
        "Nurgle rolls 1 die in Bretonnia (4) and scores 1 hit.",
        "Nurgle kills Khorne’s warrior in Bretonnia.",
    ]


def test_a_bookmark_can_neither_skip_a_task_nor_reopen_one_that_is_done(learner):
    learner.reach("cultist")
    assert learner.update(1000)["lesson"] == NUMBERS["cultist"]
    assert learner.update(-5)["lesson"] == NUMBERS["region"]


def test_an_undo_reopens_the_task_and_the_dice_fall_as_before(learner, tables):
    learner.reach("six")
    reader = learner.reader
    tables.undo(reader, reader.table.version)
    assert learner.update(NUMBERS["six"])["lesson"] == NUMBERS["hits"]
    assert "(6, 1, 4)" in words(learner.reach("six")["log"])


def test_leaving_plays_out_the_rest_of_the_move_and_drops_the_scripted_dice(learner, tables):
    held = learner.reach("counter")
    path = f"/parts/games/{learner.id}/guide"
    assert learner.client.delete(path).status_code == 401
    assert learner.client.get("/parts/guided-games", params={"game": learner.id}).json()
    learner.client.delete(path, headers=bearer(learner.token)).raise_for_status()

    update = learner.update(0, after=held["version"], events=held["events"], animate=True)
    assert (update["parts"]["guide"], update["awaited"]) == ("", "khorne")
    assert words(update["frames"][0]["log"]).startswith("Nurgle rolls 1 die")
    assert tables.store.state(learner.id, update["version"])["chance"]["script"] == []
    assert learner.client.get("/parts/guided-games", params={"game": learner.id}).json() == []


def test_a_move_off_the_script_closes_the_guide(learner, tables):
    version = learner.reach("summon")["version"]
    tables.play(learner.reader, version, "summon daemon norsca")
    assert learner.update(NUMBERS["summon"])["lesson"] is None


def test_a_spectator_gets_no_lesson(learner):
    update = learner.client.get(f"/parts/games/{learner.id}/update").json()
    assert (update["parts"]["guide"], update["is_held"]) == ("", False)


def test_the_round_ignores_corrected_content_and_outlasts_a_restart(tables, tmp_path):
    corrections = tmp_path / "corrections.toml"
    corrections.write_text("[gods.khorne]\npower = 2\n")
    corrected = Tables(tables.store.database, load_content(corrections))
    learner = Learner(TestClient(create_app(corrected)), corrected)
    before = learner.reach("region")
    learner.client, learner.tables = TestClient(create_app(tables)), tables
    assert learner.update(NUMBERS["region"]) == before
