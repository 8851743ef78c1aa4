"""After a game: the page that reviews it, with its charts, and playing on from a position."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from citow.analysis.review import Milestone, review
from citow.bots import LEVELS
from citow.content import Content
from citow.content.ids import GodId
from citow.engine.save import load
from citow.learn.differences import set_name
from citow.server.errors import Conflict, Invalid, NotFound
from citow.server.http.bodies import Body
from citow.server.http.dependencies import (
    CurrentMeter,
    CurrentReader,
    CurrentSpeaker,
    CurrentTables,
    Slow,
)
from citow.server.model import NewTable
from citow.server.pages.lobby import USUAL_BOT
from citow.server.pages.rendering import render, respond
from citow.server.pages.table import parts
from citow.server.store import PackedGame
from citow.server.tables.seating import HUMAN
from citow.text import Speaker

WIDTH, HEIGHT = 400, 236
LEFT, RIGHT, TOP, BOTTOM = 34, 330, 14, 208
TAG_HEIGHT = 20
MOST_GRID_LINES = 8

Point = tuple[float, float]

router = APIRouter()

PLAY_ON = "/parts/games/{game_id}/{version}/play-on"


class Line(NamedTuple):
    god: str
    points: list[Point]
    last: int
    tag_y: float  # where the emblem and the last value stand, clear of the other lines' tags


class Chart(NamedTuple):
    columns: list[tuple[float, str]]
    grid_lines: list[tuple[float, int]]
    goal_y: float
    lines: list[Line]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT


def line_chart(
    labels: Sequence[str], values: Mapping[str, Sequence[int]], scale: range, goal: int
) -> Chart:
    """`scale` has the values that get a grid line, from the bottom up."""

    def y_of(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - scale[0]) / (scale[-1] - scale[0]), 1)

    xs = [round(LEFT + (RIGHT - LEFT) * at / (len(labels) - 1), 1) for at in range(len(labels))]
    tags = _spread({god: y_of(series[-1]) for god, series in values.items()})
    return Chart(
        columns=list(zip(xs, labels, strict=True)),
        grid_lines=[(y_of(value), value) for value in scale],
        goal_y=y_of(goal),
        lines=[
            Line(god, list(zip(xs, map(y_of, series), strict=True)), series[-1], tags[god])
            for god, series in values.items()
        ],
    )


def _spread(wanted: Mapping[str, float]) -> dict[str, float]:
    """Each as near to its wanted height as it can be without covering another."""
    order = sorted(wanted, key=lambda god: wanted[god])
    placed, floor = {}, -float(TAG_HEIGHT)
    for at, god in enumerate(order):
        lowest = BOTTOM - TAG_HEIGHT * (len(order) - 1 - at)
        floor = placed[god] = min(max(wanted[god], floor + TAG_HEIGHT), lowest)
    return placed


def vp_chart(labels: list[str], course: Sequence[Milestone], goal: int) -> Chart:
    vp = {god: [one.vp[god] for one in course] for god in course[0].vp}
    most = max(goal, *map(max, vp.values()))
    step = 10 * math.ceil(most / (10 * MOST_GRID_LINES))
    return line_chart(labels, vp, range(0, most + step, step), goal)


def dial_chart(labels: list[str], course: Sequence[Milestone], steps: dict[str, int]) -> Chart:
    """Dials differ in length, so they are measured from the victory that they share."""
    to_go = {god: [last - one.dial[god] for one in course] for god, last in steps.items()}
    return line_chart(labels, to_go, range(0, max(steps.values()) + 2, 2)[::-1], goal=0)


class PlayOn(Body):
    god: GodId
    level: str


@router.get("/games/{game_id}/review")
async def review_page(
    game_id: str, tables: CurrentTables, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    table = await run_in_threadpool(tables.store.table, game_id)
    if not table.result:
        raise Conflict("not-over")
    key = ("review", table.id, table.version, speaker.language)
    page = await slow.kept(key, lambda: slow.run_on_game(_review_html, table, speaker.language))
    return HTMLResponse(page)


def _review_html(game: PackedGame, language: str) -> str:
    content = Content.from_json(game.content_json)
    history = [(entry, load(state, content)) for entry, state in game.history()]
    end = history[-1][1]
    assert end.result is not None
    speaker, winners = Speaker(language, end.rules), end.result.winners
    course, earned, turning_points = review(history)
    standings = [parts.standing(end, god) for god in end.rules.gods]
    labels = [str(one.round or speaker.say("review.start")) for one in course]
    return render(
        "review/review",
        speaker,
        table=game.table,
        set_name=set_name(content, speaker),
        reason=speaker.result(end.result, end),
        standings=sorted(standings, key=lambda one: (one.god not in winners, -one.vp)),
        course=list(zip(labels, course, strict=True)),
        vp_chart=vp_chart(labels, course, end.rules.winning_vp),
        dial_chart=dial_chart(labels, course, {one.god: one.dial_steps for one in standings}),
        earned=earned,
        most_earned=max(its.total() for by_god in earned.values() for its in by_god.values()),
        turning_points=turning_points,
    )


@router.get(PLAY_ON)
def play_on_sheet(
    tables: CurrentTables,
    reader: CurrentReader,
    speaker: CurrentSpeaker,
    version: int,
    mid_move: bool = False,
) -> Response:
    """Part of the way through a move, or after the last, it offers the decision that led there."""
    if not reader.table.result:
        raise Conflict("not-over")
    last_move = max((e.version for e in tables.history(reader) if e.kind == "move"), default=1)
    version = min(version - mid_move, last_move - 1)
    view = tables.view(reader, version)
    if view.prompt is None:
        raise Conflict("over")
    return respond(
        "review/play-on",
        Speaker(speaker.language, view.state.rules),
        table=reader.table,
        version=version,
        view=view,
        usual_god=reader.god or view.prompt.god,
        levels=LEVELS,
        usual_level=next((seat.bot for seat in reader.table.seats.values() if seat.bot), USUAL_BOT),
    )


@router.post(PLAY_ON, status_code=201)
def play_on(
    body: PlayOn,
    version: int,
    request: Request,
    tables: CurrentTables,
    reader: CurrentReader,
    meter: CurrentMeter,
) -> NewTable:
    game = tables.finished_position(reader, version)
    if game.result:
        raise Conflict("over")
    if body.god not in game.rules.god_ids:
        raise NotFound("no-such-seat")
    if body.level not in LEVELS:
        raise Invalid("no-such-player", player=body.level, known=", ".join(LEVELS))
    meter.count_game(request)
    seats: dict[str, str] = {
        god: HUMAN if god == body.god else body.level for god in game.rules.god_ids
    }
    return tables.create(seats, game=game, practice=True)
