import multiprocessing
from collections import defaultdict
from functools import partial
from types import SimpleNamespace

import pytest

from citow import Game
from citow.bots import make_bot
from citow.engine import run
from citow.engine.save import save
from citow.engine.view import View
from citow.game import state_of
from citow.server.jobs import bot_turns, tasks
from citow.server.jobs.bot_turns import BotTurns
from tests.server.sitting import Sitting
from tests.servers import PATIENCE, SOLO, THREE, eventually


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


def test_a_served_seat_makes_the_moves_of_a_bot_that_is_kept_for_the_game(tables):
    """The lab and the benchmarks keep one for each seat, with all that it has learnt."""
    make, count = partial(make_bot, seed=5, iterations=4), 9
    state, bots = state_of(Game.new(THREE, seed=2)), {god: make("hard") for god in THREE}
    served = [tables.create(dict.fromkeys(THREE, "hard"), game=state.copy()).id for _ in range(2)]
    expected = []
    while len(expected) < count:
        god = run.to_move(state)
        expected.append(str(move := bots[god].choose(View.of(state, god))))
        run.play(state, move)

    def moves(game_id):
        return tables.standing_moves(tables.reader(game_id).table)[:count]

    with BotTurns(tables, workers=2, make=make).running():
        eventually(lambda: all(len(moves(one)) == count for one in served))
    assert [moves(one) for one in served] == [expected] * 2


def test_a_worker_keeps_a_bot_for_each_seat_until_the_game_ends_or_it_has_too_many(monkeypatch):
    monkeypatch.setattr(tasks, "MOST_BOTS_KEPT", 2)
    monkeypatch.setattr(tasks, "_bots", defaultdict(dict))
    state, made = state_of(Game.new(THREE, seed=2)), []

    def is_made(game_id, level="random"):
        made.clear()
        seat = tasks.BotSeat(game_id, run.to_move(state), level)
        content = state.rules.content.to_json()
        tasks.choose_move(
            lambda name: made.append(name) or make_bot(name), seat, save(state), content
        )
        return bool(made)

    assert [is_made(game) for game in "abac"] == [True, True, False, True]
    assert is_made("d", "easy") and is_made("e", "easy")
    assert [is_made(game) for game in "ab"] == [False, True]
    tasks.drop_bots("a")
    assert [is_made(game) for game in "ba"] == [False, True]
    while run.to_move(state) == next(iter(tasks._bots["random"])).god:
        run.play(state, state.moves[0])
    assert is_made("a")


@pytest.fixture
def timers(monkeypatch):
    """Each grace that has begun. It lasts until the test calls it."""
    begun = []

    def timer(_seconds, end, arguments):
        return SimpleNamespace(start=lambda: begun.append(partial(end, *arguments)))

    monkeypatch.setattr(bot_turns.threading, "Timer", timer)
    monkeypatch.setattr(bot_turns, "SWEEP_SECONDS", PATIENCE)
    return begun


def test_bots_answer_only_after_the_grace_in_which_an_undo_costs_nothing(tables, timers):
    sitting, bots = Sitting(tables, SOLO), BotTurns(tables, workers=1)
    with bots.running():
        bots.give_grace(sitting.reader("khorne"))
        sitting.play("summon")
        assert not bots._queues[0].turns
        assert not sitting.undo("khorne").table.practice

        bots.give_grace(sitting.reader("khorne"))
        sitting.play("summon")
        timers.pop(0)()
        assert not bots._queues[0].turns
        timers.pop(0)()
        eventually(lambda: sitting.table.to_move == "khorne")
    assert timers == []


def test_a_move_that_has_rolled_dice_or_drawn_cards_gets_no_grace(tables, timers):
    sitting, bots = Sitting(tables, SOLO), BotTurns(tables, workers=1)
    sitting.play("summon")
    for _ in range(2):
        sitting.play("pass")
    with bots.running():
        bots.give_grace(sitting.reader("khorne"))
        assert sitting.play("pass").bot_to_move
        eventually(lambda: sitting.table.to_move == "khorne")
