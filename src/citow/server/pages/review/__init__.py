"""After a game: its review, a god's costliest moves, and playing on from a position."""

from itertools import pairwise

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from citow.analysis.chances import Choice, CostlyMove, costliest_moves
from citow.analysis.hints import explained, in_words
from citow.analysis.review import PARTS_OF_A_ROUND, review
from citow.bots import LEVELS
from citow.content import Content
from citow.content.ids import GODS, GodId
from citow.engine import run
from citow.engine.constants import God
from citow.engine.save import load
from citow.engine.view import View
from citow.learn.differences import set_name
from citow.server.errors import Conflict, Invalid, NotFound
from citow.server.http.bodies import Body
from citow.server.http.dependencies import (
    CurrentMeter,
    CurrentReader,
    CurrentSpeaker,
    CurrentTables,
    Judging,
    Slow,
)
from citow.server.model import NewTable, Table
from citow.server.pages.lobby import USUAL_BOT
from citow.server.pages.rendering import render, respond
from citow.server.pages.review.charts import chance_chart, dial_chart, vp_chart
from citow.server.pages.table import parts
from citow.server.store import PackedGame
from citow.server.tables.seating import HUMAN, require_played_out
from citow.text import Speaker

router = APIRouter()

PLAY_ON = "/parts/games/{game_id}/{version}/play-on"


class PlayOn(Body):
    god: GodId
    level: str
    move: str | None = None  # the god's first


@router.get("/games/{game_id}/review")
async def review_page(
    game_id: str, tables: CurrentTables, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    table = await run_in_threadpool(tables.store.table, game_id)
    require_played_out(table)
    key = ("review", table.id, table.version, speaker.language)
    page = await slow.kept(key, lambda: slow.run_on_game(_review_html, table, speaker.language))
    return HTMLResponse(page)


def _review_html(game: PackedGame, language: str) -> str:
    content = Content.from_json(game.content_json)
    history = [(entry, load(state, content)) for entry, state in game.history()]
    end = history[-1][1]
    assert end.result is not None
    speaker, winners = Speaker(language, end.rules), end.result.winners
    course, chances, earned, turning_points = review(history)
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
        chance_chart=chance_chart(labels, chances),
        chances=list(zip(labels, chances[::PARTS_OF_A_ROUND], strict=True)),
        earned=earned,
        most_earned=max(its.total() for by_god in earned.values() for its in by_god.values()),
        turning_points=turning_points,
    )


@router.get("/parts/games/{game_id}/costliest-moves/{god}")
async def costliest_part(
    game_id: str,
    god: GodId,
    request: Request,
    tables: CurrentTables,
    speaker: CurrentSpeaker,
    meter: CurrentMeter,
    judging: Judging,
) -> Response:
    table = await run_in_threadpool(tables.store.table, game_id)
    require_played_out(table)
    if god not in table.seats:
        raise NotFound("no-such-seat")

    async def judge() -> str:
        meter.count(request, "judgements_per_hour")
        return await judging.run_on_game(_costliest_html, table, god, speaker.language)

    return HTMLResponse(await judging.kept((table.id, table.version, god, speaker.language), judge))


def _costliest_html(game: PackedGame, god: GodId, language: str) -> str:
    """A person is not judged by the moves of a bot that stood in for them."""
    content, history = Content.from_json(game.content_json), list(game.history())
    is_person = game.table.seats[god].human
    choices = [
        Choice(before.version, load(state, content), entry.move)
        for (before, state), (entry, _) in pairwise(history)
        if entry.move and entry.god == god and not entry.undone and not (is_person and entry.bot)
    ]
    speaker, number = Speaker(language, load(history[-1][1], content).rules), GODS.index(god)
    return render(
        "review/costliest",
        speaker,
        table=game.table,
        god=god,
        moves=[(one, _reasons(one, number, speaker)) for one in costliest_moves(choices, number)],
        level=_usual_level(game.table),
    )


def _reasons(costly: CostlyMove, god: God, speaker: Speaker) -> list[str]:
    """For the better move, as a hint would give them. They need the hand, if it is known."""
    if costly.choice.state.holds_real_cards(god):
        return []
    hint, _ = explained(View(costly.choice.state, god), [costly.better, costly.made])
    return [in_words(reason, speaker) for reason in hint.reasons]


def _usual_level(table: Table) -> str:
    """Of the bots that were chosen as rivals, and not of one that stood in."""
    chosen = (seat.bot for seat in table.seats.values() if seat.bot and not seat.human)
    return next(chosen, USUAL_BOT)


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
        usual_level=_usual_level(reader.table),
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
    move = None if body.move is None else run.find_move(game, body.move)
    if body.move is not None and (move is None or run.to_move(game) != body.god):
        raise Invalid("no-such-first-move")
    meter.count(request, "games_per_hour")
    seats: dict[str, str] = {
        god: HUMAN if god == body.god else body.level for god in game.rules.god_ids
    }
    new = tables.create(seats, game=game, practice=True, club=reader.table.club)
    if move is not None:
        tables.play_for(tables.store.table(new.id), move.text)
    return new
