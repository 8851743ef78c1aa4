import random
from dataclasses import replace

import pytest

from citow.content.ids import GODS
from citow.server.model import Reader
from citow.server.orders import MOST_TURNS
from citow.server.tables.orders import HIT_PROMPTS, upgrades_left
from citow.server.tables.service import Tables
from tests.server.sitting import Sitting, refused


@pytest.fixture
def sitting(tables):
    return Sitting(tables)


def queue(sitting, god, *moves, unless_touched=False):
    for move in moves:
        reader = sitting.reader(god)
        sitting.tables.orders.queue(reader, reader.table.version, move, unless_touched)


def orders(sitting, god):
    return sitting.tables.orders.of(sitting.reader(god))


def moves_of(sitting, god):
    return [entry.move for entry in sitting.history(god) if entry.god == god and entry.move]


def test_queued_turns_are_played_in_order_and_observers_hear_only_of_a_real_wait(sitting, tables):
    queue(sitting, "nurgle", "summon cultist kislev", "summon cultist empire from kislev")
    queue(sitting, "tzeentch", "pass")
    assert sitting.table.version == 1
    heard = []
    tables.observers.append(lambda before, after: heard.append((before.to_move, after.to_move)))
    for _ in range(3):
        sitting.play("summon cultist")
    assert moves_of(sitting, "nurgle") == [
        "summon cultist kislev",
        "summon cultist empire from kislev",
    ]
    assert heard == [(None, "khorne"), (None, "khorne"), ("khorne", "nurgle")]


def test_the_engine_judges_a_turn_by_what_the_earlier_ones_would_leave(sitting):
    queue(sitting, "nurgle", "summon cultist norsca")
    with refused("illegal-move") as caught:
        queue(sitting, "nurgle", "summon cultist badlands")
    assert caught.value.refusal.kind == "out-of-reach"
    queue(sitting, "nurgle", "pass")
    with refused("no-turn-left"):
        queue(sitting, "nurgle", "pass")


def test_a_turn_that_has_become_illegal_is_cancelled_and_its_player_decides(sitting, tables):
    queue(
        sitting,
        "nurgle",
        "summon cultist norsca",
        "summon cultist troll-country from norsca",
        "pass",
    )
    tables.orders.unqueue(sitting.reader("nurgle"), orders(sitting, "nurgle").turns[0].number)
    sitting.play("summon")
    tables.seats.rename(sitting.reader("khorne"), "khorne", "Anna")
    assert sitting.table.to_move == "nurgle"
    left = orders(sitting, "nurgle")
    assert [one.refusal.kind for one in left.cancelled] == ["no-figure-there"]
    assert [turn.move.text for turn in left.turns] == ["pass"]


@pytest.mark.parametrize(
    ("is_careful", "region", "is_undone", "is_played"),
    [
        (True, "kislev", False, False),
        (True, "tilea", False, True),
        (False, "kislev", False, True),
        (True, "kislev", True, True),
    ],
)
def test_a_rivals_standing_move_in_its_region_cancels_a_turn_if_its_player_wishes(
    sitting, is_careful, region, is_undone, is_played
):
    queue(sitting, "tzeentch", "summon cultist kislev", unless_touched=is_careful)
    sitting.play(f"summon cultist {region}")
    if is_undone:
        sitting.undo("khorne")
        sitting.play("pass")
    sitting.play("pass")
    assert bool(moves_of(sitting, "tzeentch")) == is_played
    why = [(one.god, one.region) for one in orders(sitting, "tzeentch").cancelled]
    assert why == ([] if is_played else [("khorne", "kislev")])


def test_orders_left_by_a_stopped_process_are_played_once_by_the_others(sitting, tables):
    queue(sitting, "nurgle", "summon cultist kislev", "summon cultist kislev")
    waiting = tables.store_move(sitting.table, "pass")
    others = [Tables(tables.store.database, tables.content) for _ in range(2)]
    assert tables.orders.store.unchecked(waiting.updated_at) == [sitting.id]
    others[0].catch_up(sitting.id)
    assert others[1].orders.play(waiting) == replace(waiting, to_move=None)
    assert moves_of(sitting, "nurgle") == ["summon cultist kislev"]
    assert len(orders(sitting, "nurgle").turns) == 1
    assert tables.orders.store.unchecked(sitting.table.updated_at) == []


def test_a_seats_next_holder_gets_none_of_its_orders(sitting, tables):
    queue(sitting, "nurgle", "pass")
    tables.seats.free(sitting.reader("host"), "nurgle")
    sitting.tokens["nurgle"] = tables.seats.claim(sitting.reader("invitation"), "nurgle", "Anna")
    assert orders(sitting, "nurgle").turns == ()
    assert sitting.play("pass").to_move == "nurgle"


def test_a_queued_turn_that_is_taken_back_is_not_followed_by_the_next(sitting):
    queue(sitting, "nurgle", "summon cultist kislev", "pass")
    sitting.play("pass")
    sitting.undo("nurgle")
    assert (sitting.table.to_move, len(orders(sitting, "nurgle").turns)) == ("nurgle", 1)


@pytest.mark.parametrize("database_url", ["sqlite://"])
def test_in_a_whole_game_orders_answer_for_targets_hits_and_upgrades(tables):
    sitting, rolls = Sitting(tables, dict.fromkeys(GODS, "human"), seed=3), random.Random(0)
    book, wanted, live = tables.orders, {}, set()
    for god in GODS:
        reader = sitting.reader(god)
        wanted[god] = list(upgrades_left(tables.view(reader)))[::-1]
        book.set_standing(reader, ["peasant", "cultist", "warrior", "daemon"], wanted[god])
    while not (table := sitting.table).result:
        live.add(table.version + 1)
        sitting.play()
        reader = sitting.reader(table.to_move)
        for _ in range(3 if reader.table.to_move != reader.god else 0):
            plan = book.plan(reader, given := book.of(reader))
            assert set(plan.view.hand) <= {*tables.view(reader).hand, *_discards(tables, reader)}
            if plan.view.moves and len(given.turns) < MOST_TURNS:
                book.queue(reader, reader.table.version, rolls.choice(plan.view.moves).text, False)

    answered = set()
    for entry in sitting.history()[1:]:
        view = tables.view(Reader(table, entry.god), entry.version - 1)
        if entry.version not in live:
            answered.add(view.prompt.kind)
        if view.prompt.kind == "choose-upgrade":
            assert entry.move == f"upgrade {wanted[entry.god].pop(0)}"
        if view.prompt.kind in HIT_PROMPTS and "kill peasant" in map(str, view.moves):
            assert entry.move == "kill peasant"
    assert answered > {"turn", "assign-hits", "choose-upgrade"}


def _discards(tables, reader):
    return tables.view(reader).to_dict()["gods"][reader.god]["discards"]
