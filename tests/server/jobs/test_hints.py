import threading

import pytest

from citow.server.jobs import hints as hints_module
from citow.server.jobs.hints import Hints
from tests.server.sitting import Sitting, refused
from tests.servers import HUMANS, PATIENCE, SOLO


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


class HeldWorkers:
    """They answer only once they are let go, with the number of the question."""

    def __init__(self):
        self.asked = 0
        self.let_go = threading.Event()
        self.are_broken = False

    def run(self, *_):
        self.asked += 1
        assert self.let_go.wait(PATIENCE)
        if self.are_broken:
            raise OSError
        return self.asked

    def stop(self):
        pass


@pytest.fixture
def workers():
    return HeldWorkers()


@pytest.fixture
def ask(tables, workers):
    hints = Hints(tables.store, workers)

    def ask(sitting, who="khorne", back=0):
        return hints.ask(sitting.reader(who), sitting.table.version - back)

    yield ask
    workers.let_go.set()
    hints.stop()


def test_only_the_player_to_move_gets_a_hint_and_only_where_they_are_on(tables, ask, workers):
    with refused("no-hints"):
        ask(Sitting(tables, HUMANS))
    solo = Sitting(tables, SOLO)
    for onlooker in (None, "host"):
        with refused("no-seat"):
            ask(solo, onlooker)
    solo.play("summon")
    with refused("stale"):
        ask(solo, back=1)
    with refused("out-of-turn"):
        ask(solo)
    assert workers.asked == 0


def test_a_version_is_thought_about_once_however_often_it_is_asked_about(tables, ask, workers):
    solo = Sitting(tables, SOLO)
    answers = [ask(solo) for _ in range(5)]
    workers.let_go.set()
    assert [answer.result() for answer in (*answers, ask(solo))] == [1] * 6


def test_a_table_waits_for_one_hint_at_a_time(tables, ask, workers):
    solo = Sitting(tables, SOLO)
    first = ask(solo)
    solo.play("summon")
    solo.undo("khorne")
    with refused("hints-busy"):
        ask(solo)
    workers.let_go.set()
    assert (first.result(), ask(solo).result()) == (1, 2)


def test_hints_take_one_worker_and_only_so_many_may_wait(tables, ask, workers, monkeypatch):
    monkeypatch.setattr(hints_module, "MOST_WAITING", 2)
    answers = [ask(Sitting(tables, SOLO)) for _ in range(2)]
    with refused("hints-busy"):
        ask(Sitting(tables, SOLO))
    assert not answers[1].running()
    workers.let_go.set()
    assert [answer.result() for answer in answers] == [1, 2]


def test_a_hint_that_failed_can_be_asked_for_again(tables, ask, workers):
    solo = Sitting(tables, SOLO)
    workers.are_broken = True
    workers.let_go.set()
    with refused("hint-failed"):
        ask(solo).result()
    workers.are_broken = False
    assert ask(solo).result() == 2
