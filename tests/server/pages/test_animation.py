from dataclasses import replace

from citow import Game
from citow.content.ids import GODS
from citow.server.model import Entry, Reader
from citow.server.pages.table.animation import frames_of
from citow.text import Speaker
from tests.browser.games import first_turn, humans
from tests.games import stored_event

ROLL = stored_event("roll", "khorne", "kislev", values=(5, 2), amount=1, detail="regular")
KILL = stored_event("kill", "khorne", "kislev", figure="nurgle cultist", amount=1)
COUNTER = stored_event("counter", "khorne", "kislev", amount=1)


def frames(tables, events, viewer=None):
    """Of one move of Khorne's with these events."""
    table = humans(tables, first_turn())
    entry = Entry(1, "move", 1, "battle", None, 0.0, god="khorne", events=tuple(events))
    reader = tables.reader(table.id, table.tokens.get(viewer))
    return frames_of(tables, reader, [entry], Speaker("en"))


def test_a_roll_its_kill_and_its_counter_share_the_stage_and_keep_their_own_lines(tables):
    roll, kill, counter = frames(tables, [ROLL, KILL, COUNTER])
    assert (roll.ms, kill.ms) == (0, 0) != (counter.ms, 0)
    assert "Khorne rolls 2 dice" in counter.caption
    for mark in ("#die-5", "#figure-nurgle-cultist", "#icon-counter"):
        assert mark in counter.stage
    assert "rolls" in roll.log and "kills" in kill.log and "earns" in counter.log


def test_corruption_is_staged_one_region_at_a_time(tables):
    placed = [("nurgle", "kislev"), ("khorne", "kislev"), ("khorne", "empire")]
    played = frames(tables, [stored_event("corruption", *where, amount=1) for where in placed])
    staged = [(frame.region, frame.stage.count('"burst ')) for frame in played if frame.ms]
    assert staged == [("kislev", 2), ("empire", 1)]


def test_a_player_is_shown_what_their_move_led_to_but_not_the_move(tables):
    kill, counter = frames(tables, [KILL, COUNTER], viewer="khorne")
    assert not kill.ms and "region-kislev" in kill.parts
    assert counter.ms and "earns a dial counter" in counter.caption


def test_drawn_cards_reach_the_viewers_hand_and_only_their_number_the_others(tables):
    table = humans(tables, Game.new(GODS, seed=1))
    while (reader := tables.reader(table.id, table.tokens["nurgle"])).table.phase != "summoning":
        tables.play_for(
            reader.table, tables.view(Reader(reader.table, reader.table.to_move)).moves[-1].text
        )
    entry, drew = next(
        (entry, at)
        for entry in tables.history(reader, 1)
        for at, event in enumerate(entry.events)
        if event.kind == "drew"
    )
    before = tables.view(reader, entry.version - 1)
    during = tables.view_during(reader, replace(entry, events=entry.events[: drew + 1]))
    assert during.hand == tuple(sorted(before.hand + entry.events[drew].cards))
    assert during.state.hands[0] == ("?",) * (len(before.state.hands[0]) + 2)
