import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from citow import Game
from citow.content import Content, builtin
from citow.engine.save import save
from citow.server.tables.service import Tables
from tests.server.sitting import Sitting, refused
from tests.servers import HUMANS, SOLO


def test_each_version_keeps_its_move_events_and_state(tables):
    sitting = Sitting(tables)
    before = sitting.view("khorne")
    move = next(move for move in before["moves"] if move.startswith("summon"))
    khorne = tables.play(sitting.reader("khorne"), 1, move.upper())

    start, moved = tables.history(khorne)
    assert (start.kind, moved.kind, moved.god, moved.move) == ("start", "move", "khorne", move)
    assert [event.kind for event in moved.events] == ["summon"]
    assert tables.view(khorne, 1).to_dict() == before != tables.view(khorne).to_dict()
    assert tables.last_move(khorne) == 2


def test_a_version_that_does_not_exist_is_not_found(tables):
    for version in (0, 2, 10**30):
        with refused("no-version"):
            tables.view(Sitting(tables).reader(), version)


def test_two_served_games_are_dealt_differently(tables):
    first, second = (tables.store.state(tables.create(HUMANS).id, 1) for _ in range(2))
    assert first["chance"]["key"] != second["chance"]["key"]
    assert len(first["chance"]["key"]) >= 32


def test_an_illegal_move_changes_nothing(tables):
    sitting = Sitting(tables)
    before = sitting.table
    with refused("illegal-move"):
        tables.play(sitting.reader("khorne"), 1, "upgrade bloodthirster")
    assert sitting.table == before


def test_of_two_moves_on_one_version_only_the_first_is_stored(tables):
    sitting = Sitting(tables)
    khorne = sitting.reader("khorne")
    tables.play(khorne, 1, sitting.view("khorne")["moves"][0])
    with refused("stale"):
        tables.play(khorne, 1, "pass")
    assert [entry.version for entry in sitting.history()] == [1, 2]


def test_a_change_that_fails_half_way_leaves_nothing_behind(tables):
    sitting = Sitting(tables)
    table, [entry] = sitting.table, sitting.history()
    with refused("database"), tables.store.changing(table.id) as change:
        # The game's row is updated, and then the entry collides with the first.
        change.advance(table.advanced(), entry, {})
    assert sitting.table == table


def test_a_game_keeps_the_content_that_it_began_with(tables):
    data = builtin().model_dump()
    data["gods"]["khorne"]["power"] = 11
    corrected = Tables(tables.store.database, Content.model_validate(data))
    old, new = Sitting(tables), Sitting(corrected)
    old.tables, new.tables = corrected, tables
    for sitting in (old, new):
        while sitting.table.round == 1 or sitting.table.phase != "summoning":
            sitting.play()
    powers = [
        [e.amount for each in sitting.history() for e in each.events if e.kind == "power"][-3]
        for sitting in (old, new)
    ]
    assert powers[0] < 10 <= powers[1]


def test_history_is_shown_without_playing_the_moves_again(tables, monkeypatch):
    sitting = Sitting(tables).finish()
    shown = sitting.history(), tables.view(sitting.reader(), 5).to_dict()
    monkeypatch.delattr(Game, "play")
    sitting.tables = tables = Tables(tables.store.database, builtin())
    assert (sitting.history(), tables.view(sitting.reader(), 5).to_dict()) == shown


def test_hands_and_draws_are_revealed_only_once_the_game_is_over(tables):
    def drawers(sitting):
        return {
            e.god for each in sitting.history("nurgle") for e in each.events if e.kind == "drew"
        }

    sitting = Sitting(tables)
    first_hand = sitting.view("khorne")["hand"]
    while sitting.table.round < 3:
        sitting.play()
    assert drawers(sitting) == {"nurgle"}
    assert tables.hands(sitting.reader("nurgle"), 1) == {}
    sitting.finish()
    assert drawers(sitting) == set(HUMANS)
    assert tables.hands(sitting.reader(), 1)["khorne"] == first_hand


def test_time_runs_for_the_seat_that_is_to_move(tables, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    sitting = Sitting(tables, HUMANS | {"tzeentch": "open"})
    for seconds in (30, 5):
        now += seconds
        sitting.play("summon cultist")
    now += 1000
    tables.seats.claim(sitting.reader("invitation"), "tzeentch", "Late")
    now += 7
    used = [sitting.table.seconds_used(god) for god in HUMANS]
    assert used == pytest.approx([30, 5, 7])


def test_chat_lines_sent_at_once_are_numbered_without_gaps(tables):
    sitting = Sitting(tables)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: tables.say(sitting.reader("khorne"), str(n)), range(12)))
    assert [line.number for line in tables.chat(sitting.reader())] == list(range(1, 13))
    assert sitting.table.version == 1


def test_a_rematch_has_the_same_seats_options_and_tokens(tables):
    sitting = Sitting(tables, SOLO)
    with refused("not-over"):
        tables.rematch(sitting.reader("khorne"))
    old = sitting.finish().table
    with refused("no-seat"):
        tables.rematch(sitting.reader())
    new = tables.reader(tables.rematch(sitting.reader("khorne")), sitting.tokens["khorne"])

    assert (new.god, new.table.version, new.table.options) == ("khorne", 1, old.options)
    assert new.table.seats == {god: replace(seat, seconds=0) for god, seat in old.seats.items()}
    assert tables.reader(new.table.id, sitting.tokens["host"]).is_host
    assert sitting.history()[-1].kind == "rematch"


def test_two_players_who_ask_for_a_rematch_at_once_get_the_same_game(tables):
    sitting = Sitting(tables).finish()
    askers = [sitting.reader("khorne"), sitting.reader("nurgle")]
    assert {tables.rematch(asker) for asker in askers} == {sitting.table.rematch}


def test_a_game_stored_in_a_newer_format_says_so(tables):
    sitting = Sitting(tables)
    table, [entry] = sitting.table, sitting.history()
    with tables.store.changing(table.id) as change:
        change.advance(table.advanced(), replace(entry, version=2), {"format": 999})
    with refused("unreadable") as caught:
        sitting.view()
    assert "newer" in caught.value.values["cause"]


def test_hints_are_on_for_a_lone_human_and_an_option_among_several(tables):
    def hints(seats, **chosen):
        return tables.reader(tables.create(seats, **chosen).id).table.hints

    assert (hints(SOLO), hints(SOLO, hints=False)) == (True, False)
    assert (hints(HUMANS), hints(HUMANS, hints=True)) == (False, True)


def test_only_a_finished_game_gives_positions_and_their_dice_and_decks_are_new(tables):
    sitting = Sitting(tables)
    with refused("not-over"):
        tables.finished_position(sitting.reader(), 1)
    given = save(tables.finished_position(sitting.finish().reader(), 2))
    stored = tables.store.state(sitting.id, 2)
    assert given.pop("chance") != stored.pop("chance")
    for god in HUMANS:
        new, old = (state["gods"][god].pop("deck") for state in (given, stored))
        assert new != old
        assert sorted(new) == sorted(old)
    new, old = (state.pop("old_world_deck") for state in (given, stored))
    assert new != old
    assert len(new) == len(old)
    assert given == stored


def test_leaving_the_guide_is_logged_once_and_renews_the_dice(tables):
    new = tables.create(HUMANS, guided=True)
    stale = tables.reader(new.id, new.tokens["khorne"])
    for _ in range(2):
        tables.leave_guide(stale)
    now = tables.reader(new.id)
    assert [entry.kind for entry in tables.history(now)] == ["start", "left-guide"]
    assert not now.table.guided
    before, after = (tables.store.state(new.id, version)["chance"] for version in (1, 2))
    assert before["key"] != after["key"]


def test_what_is_kept_at_hand_is_what_another_process_reads(tables):
    sitting, other = Sitting(tables, SOLO), Tables(tables.store.database, tables.content)
    for turn in range(36):
        sitting.play()
        if turn % 7 == 6 and tables.undo_offer(sitting.reader("khorne")):
            sitting.undo("khorne", practice=True)
        reader = sitting.reader("khorne")
        for ask in (Tables.last_move, Tables.undo_offer, lambda t, r: t.view(r).to_dict()):
            assert ask(tables, reader) == ask(other, reader)
        after = reader.table.version - 3
        assert tables.history(reader, after) == other.history(reader, after)
