"""The guided round, played through the engine: its lessons must stay true of it."""

import pytest

from citow import Game
from citow.engine.save.events import flattened
from citow.learn.guided_round import (
    LEARNER,
    LESSONS,
    MOVES,
    MOVES_BEFORE,
    SCRIPT,
    Lesson,
    events_until,
    open_lessons,
    opening,
    scripted_moves,
)
from citow.learn.rulebook import rule_title
from citow.text import Speaker
from tests.games import events_of, play_recorded, snapshot


def play_the_script(game):
    """Who made each move, and its events."""
    made, told = [], []
    while moves := scripted_moves(made, game.legal_moves()):
        god = game.to_move
        play_recorded(game, moves[-1])
        made.append(moves[-1])
        told.append((god, events_of(game)))
    return told


@pytest.fixture(scope="module")
def told():
    return play_the_script(Game(opening()))


def happenings(told, kind, *fields):
    events = [event for _, events in told for event in events]
    round_one = events[: [event.kind for event in events].index("round")]
    return [
        tuple(getattr(flattened(e), name) for name in fields) for e in round_one if e.kind == kind
    ]


def test_every_move_is_legal_and_the_tasks_are_the_learners(told):
    assert [god == LEARNER for god, _ in told] == [
        isinstance(line, Lesson) for line in SCRIPT if line.move
    ]


def test_every_lesson_finds_its_cue_and_none_goes_back_in_time(told):
    moments = []
    for lesson, before in zip(LESSONS, MOVES_BEFORE, strict=True):
        events = told[before - 1][1] if before else ()
        moments.append((before, events_until(lesson.cue, events) if lesson.cue else len(events)))
    assert None not in [count for _, count in moments]
    assert moments == sorted(moments)


def test_the_battles_go_as_the_lessons_tell(told):
    assert happenings(told, "roll", "god", "region", "values", "amount") == [
        ("khorne", "bretonnia", (5, 2), 1),
        ("nurgle", "bretonnia", (4,), 1),
        ("khorne", "tilea", (6, 1, 4), 2),
        ("slaanesh", "tilea", (3,), 0),
    ]
    assert happenings(told, "kill", "figure") == [
        ("nurgle cultist",),
        ("khorne warrior",),
        ("slaanesh warrior",),
    ]
    assert ("khorne", "ritual-slaying") in happenings(told, "draw", "god", "source")


def test_the_scoring_goes_as_the_lessons_tell(told):
    assert ("estalia", "short") in happenings(told, "no-domination", "region", "detail")
    assert ("khorne", "tilea", (3, 2, 2, 1)) in happenings(
        told, "dominate", "god", "region", "values"
    )
    assert happenings(told, "counter", "god", "region") == [
        ("khorne", "bretonnia"),
        ("khorne", "tilea"),
        ("nurgle", "estalia"),
        ("slaanesh", "border-princes"),
    ]
    assert happenings(told, "dial", "god", "detail")[:2] == [
        ("khorne", "vp"),
        ("khorne", "upgrade"),
    ]


def test_what_comes_after_the_round_cannot_be_foreseen():
    games = [Game(opening()), Game(opening())]
    for game in games:
        play_the_script(game)
    first, second = (snapshot(game)["chance"] for game in games)
    assert first["script"] == second["script"] == []
    assert first["key"] != second["key"]
    assert len(first["key"]) == 32


def test_the_script_is_silent_once_it_is_left():
    legal = Game(opening()).legal_moves()
    assert scripted_moves([], legal) == ["choose estalia"]
    assert scripted_moves(["choose kislev"], legal) == []


def test_each_lesson_is_open_at_some_point_and_no_task_can_be_skipped():
    spans = [open_lessons(made) for made in range(len(MOVES) + 2)]
    assert {number for span in spans for number in span} == set(range(len(LESSONS)))
    assert not any(LESSONS[number].move for span in spans for number in span[:-1])


def test_every_lesson_names_a_rule_that_exists():
    assert all(rule_title(Speaker("en"), lesson.rule) for lesson in LESSONS if lesson.rule)
