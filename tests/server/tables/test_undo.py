from tests.server.sitting import Sitting, refused
from tests.servers import HUMANS, SOLO

WITH_A_FRIEND = {"khorne": "human", "nurgle": "random", "tzeentch": "human"}


def test_undo_brings_back_the_position_as_a_new_version_in_the_log(tables):
    sitting = Sitting(tables)
    before = tables.store.state(sitting.id, 1)
    sitting.play("summon")
    sitting.undo("khorne")
    assert tables.store.state(sitting.id, 3) == before
    log = [(entry.kind, entry.undone) for entry in sitting.history()]
    assert log == [("start", False), ("move", True), ("undo", False)]
    assert (sitting.table.to_move, sitting.table.practice) == ("khorne", False)


def test_a_card_of_ones_own_can_be_taken_back(tables):
    sitting = Sitting(tables)
    hand = sitting.view("khorne")["hand"]
    sitting.play("play")
    sitting.undo("khorne")
    assert sitting.view("khorne")["hand"] == hand


def test_undo_goes_back_move_by_move_with_the_bots_replies(tables):
    sitting = Sitting(tables, SOLO)
    before = sitting.view("khorne")
    for _ in range(6):
        sitting.play("summon cultist")
    sitting.undo("khorne")
    sitting.undo("khorne")
    assert sitting.view("khorne") == before
    assert not sitting.table.practice
    with refused("nothing-to-undo"):
        sitting.undo("khorne")


def test_another_humans_move_stops_undo_until_they_take_it_back(tables):
    sitting = Sitting(tables, HUMANS)
    sitting.play("summon")
    sitting.play("summon")
    with refused("undo-after-human"):
        sitting.undo("khorne")
    sitting.undo("nurgle")
    assert sitting.undo("khorne").table.to_move == "khorne"


def test_a_bots_card_stops_undo_among_humans(tables):
    sitting = Sitting(tables, WITH_A_FRIEND)
    sitting.play("summon")
    sitting.play("play")
    assert tables.undo_offer(sitting.reader("khorne")) is None
    with refused("undo-after-reveal"):
        sitting.undo("khorne", practice=True)


def test_a_friends_card_stops_undo_even_after_they_take_it_back(tables):
    sitting = Sitting(tables, HUMANS)
    sitting.play("summon")
    sitting.play("play")
    sitting.undo("nurgle")
    with refused("undo-after-reveal"):
        sitting.undo("khorne")


def test_a_draw_stops_undo_among_humans(tables):
    sitting = Sitting(tables)
    while sitting.table.round == 1:
        mover = sitting.table.to_move
        sitting.play("pass")
    with refused("undo-after-reveal"):
        sitting.undo(mover, practice=True)


def test_handing_friends_to_bots_does_not_make_a_game_against_bots_alone(tables):
    sitting = Sitting(tables, WITH_A_FRIEND)
    tables.seats.hand_over(sitting.reader("host"), "tzeentch", "random")
    sitting.play("summon")
    sitting.play("play")
    with refused("undo-after-reveal"):
        sitting.undo("khorne", practice=True)


def test_against_bots_alone_going_past_a_reveal_makes_a_practice_game_with_new_dice(tables):
    sitting = Sitting(tables, SOLO)
    sitting.play("summon")
    sitting.play("play")
    assert tables.undo_offer(sitting.reader("khorne")).practice
    with refused("undo-needs-practice"):
        sitting.undo("khorne")

    table = sitting.undo("khorne", practice=True).table
    first, now = (tables.store.state(table.id, version) for version in (1, table.version))
    assert sitting.table.practice
    assert first.pop("chance")["key"] != now.pop("chance")["key"]
    assert first == now


def test_going_further_back_in_a_practice_game_does_not_bring_back_the_old_dice(tables):
    sitting = Sitting(tables, SOLO)
    for move in ("summon", "summon", "summon", "summon", "play"):
        sitting.play(move)
    sitting.undo("khorne", practice=True)
    table = sitting.undo("khorne").table
    first, now = (tables.store.state(table.id, version) for version in (1, table.version))
    assert first["chance"]["key"] != now["chance"]["key"]


def test_a_finished_game_stays_finished(tables):
    sitting = Sitting(tables, SOLO).finish()
    with refused("over"):
        sitting.undo("khorne", practice=True)
