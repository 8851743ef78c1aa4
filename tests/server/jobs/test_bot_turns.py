import multiprocessing

import pytest

from citow.server.jobs import bot_turns
from citow.server.jobs.bot_turns import BotTurns
from tests.server.sitting import Sitting
from tests.servers import SOLO, THREE, eventually


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def test_bots_pick_up_a_waiting_game_and_outlive_the_death_of_a_worker(tables, monkeypatch):
    monkeypatch.setattr(bot_turns, "SWEEP_SECONDS", 0.05)
    others = set(multiprocessing.active_children())
    sitting = Sitting(tables, SOLO)
    sitting.play("summon")
    with BotTurns(tables, workers=1).running():
        eventually(lambda: sitting.table.to_move == "khorne")
        [worker] = set(multiprocessing.active_children()) - others
        worker.kill()
        all_bots = Sitting(tables, dict.fromkeys(THREE, "random"))
        eventually(lambda: all_bots.table.result)
    assert {entry.bot for entry in all_bots.history()[1:]} == {"random"}
    assert set(multiprocessing.active_children()) == others
