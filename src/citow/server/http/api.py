"""The JSON API. docs/http-api.md describes it, and scripts rely on it."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from starlette.concurrency import run_in_threadpool

from citow.server.http import bodies
from citow.server.http.bodies import entry_json, view_json
from citow.server.http.dependencies import (
    CurrentAlerts,
    CurrentMeter,
    CurrentReader,
    CurrentTables,
    KnownPlayer,
    Seated,
    Slow,
    TokenHolder,
    language_of,
)
from citow.server.model import HOST, CheckedSet
from citow.server.tables.archive import export_game, import_game
from citow.server.tables.holding import held_by
from citow.server.tables.seating import require_played_out, seated_god
from citow.server.tables.sets import check_set

Json = dict[str, Any]
GAME = "/api/games/{game_id}"

router = APIRouter()


@router.get("/healthz")
def health(tables: CurrentTables) -> Json:
    """200 when the database answers."""
    tables.store.check()
    return {"status": "ok"}


@router.post("/api/games", status_code=201)
async def create_game(
    body: bodies.NewGame,
    request: Request,
    tables: CurrentTables,
    meter: CurrentMeter,
    slow: Slow,
    host: KnownPlayer,
) -> Json:
    """Starts a game. Its tokens are shown only this once. A device's key makes it its player's."""
    meter.count(request, "games_per_hour")
    set_id = body.set
    if body.content is not None:
        set_id = (await _stored_set(body.content, request, tables, meter, slow)).id
    content = await run_in_threadpool(tables.content_of, set_id)
    set_up = body.model_dump(exclude={"content", "set"})
    set_up["clock"] = body.clock
    set_up["players"] = held_by(host, set_up["seats"])
    gods = [role for role in set_up["players"] if role != HOST]
    if host and len(gods) == 1:
        set_up["names"].setdefault(gods[0], host.name)
    return asdict(await run_in_threadpool(tables.create, **set_up, content=content))


@router.post("/api/sets", status_code=201)
async def create_set(
    body: bodies.NewSet, request: Request, tables: CurrentTables, meter: CurrentMeter, slow: Slow
) -> Json:
    """Checks and stores a content file. The same content always gets the same id."""
    stored = await _stored_set(body.content, request, tables, meter, slow)
    return {"id": stored.id, "name": stored.name}


async def _stored_set(
    text: str, request: Request, tables: CurrentTables, meter: CurrentMeter, slow: Slow
) -> CheckedSet:
    meter.count(request, "sets_per_hour")
    checked = await slow.run(check_set, text, language_of(request))
    await run_in_threadpool(tables.store.add_set, checked)
    return checked


@router.get("/api/sets/{set_id}", response_class=PlainTextResponse)
def set_file(set_id: str, tables: CurrentTables) -> Response:
    """A stored set as a content file."""
    file = tables.store.set_file(set_id)
    download = {"Content-Disposition": f'attachment; filename="citow-set-{set_id[:8]}.toml"'}
    return PlainTextResponse(file, headers=download)


@router.get(GAME)
def view_game(reader: CurrentReader, tables: CurrentTables, version: int | None = None) -> Json:
    """The reader's view, now or at an earlier version."""
    return view_json(tables, reader, version)


@router.get(f"{GAME}/history")
def history(
    reader: CurrentReader, tables: CurrentTables, after: Annotated[int, Query(ge=0)] = 0
) -> list[Json]:
    """What made each version, as far as the reader may know it."""
    return [entry_json(entry) for entry in tables.history(reader, after)]


@router.post(f"{GAME}/moves", response_model=Json, responses={204: {"description": "Stored"}})
def play(body: bodies.Move, player: Seated, tables: CurrentTables, request: Request) -> Response:
    """Makes a move. Once it is stored, answers with the new view, or with 204 to a request that
    has `Prefer: return=minimal`."""
    if body.grace and (bots := request.app.state.bots):
        bots.give_grace(player)
    moved = tables.play(player, body.version, body.move)
    if request.headers.get("prefer") == "return=minimal":
        return Response(status_code=204)
    return JSONResponse(view_json(tables, moved))


@router.post(f"{GAME}/undo")
def undo(body: bodies.Undo, player: Seated, tables: CurrentTables) -> Json:
    """Takes back the seat's last move and the bots' replies to it."""
    return view_json(tables, tables.undo(player, body.version, body.practice))


@router.post(GAME + "/seats/{god}/claim")
def claim_seat(god: str, body: bodies.Claim, guest: TokenHolder, tables: CurrentTables) -> Json:
    """With the invitation: takes an open seat."""
    return {"token": tables.seats.claim(guest, god, body.name)}


@router.post(GAME + "/seats/{god}/link")
def reissue_seat(god: str, host: TokenHolder, tables: CurrentTables) -> Json:
    """With the host's token: replaces a seat's token."""
    return {"token": tables.seats.reissue(host, god)}


@router.put(GAME + "/seats/{god}/player", status_code=204)
def hand_over(god: str, body: bodies.Handover, reader: TokenHolder, tables: CurrentTables) -> None:
    """With the host's token: hands a human's seat to a bot, or back. With the seat's: back."""
    tables.seats.hand_over(reader, god, body.player)


@router.put(GAME + "/seats/{god}/name", status_code=204)
def rename_seat(god: str, body: bodies.Claim, reader: TokenHolder, tables: CurrentTables) -> None:
    """With the host's token or the seat's: changes its player's name."""
    tables.seats.rename(reader, god, body.name)


@router.delete(GAME + "/seats/{god}/claim", status_code=204)
def free_seat(god: str, reader: TokenHolder, tables: CurrentTables) -> None:
    """With the host's token or the seat's: opens it to the invitation again."""
    tables.seats.free(reader, god)


@router.post(f"{GAME}/chat", status_code=204)
def chat(body: bodies.Chat, player: Seated, tables: CurrentTables, meter: CurrentMeter) -> None:
    """Says something to everyone who watches the game."""
    meter.count_chat(player.table.id, seated_god(player), body.text)
    tables.say(player, body.text)


@router.post(f"{GAME}/rematch")
def rematch(
    reader: TokenHolder, request: Request, tables: CurrentTables, meter: CurrentMeter
) -> Json:
    """Starts, or finds, the next game of the same seats. The same tokens work in it."""
    if not tables.rematch_of(reader.table):
        meter.count(request, "games_per_hour")
    return {"id": tables.rematch(reader)}


@router.get(f"{GAME}/export", response_class=JSONResponse)
async def export(reader: CurrentReader, meter: CurrentMeter, slow: Slow) -> Response:
    """A finished game as one file."""
    require_played_out(reader.table)  # before the game is read and queued
    download = {"Content-Disposition": f'attachment; filename="citow-{reader.table.id}.json"'}
    file = await slow.run_on_game(export_game, reader.table, meter.limits.import_kb)
    return Response(file, headers=download, media_type="application/json")


_ANY_OBJECT = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


@router.post("/api/imports", status_code=201, openapi_extra={"requestBody": _ANY_OBJECT})
async def import_file(
    request: Request, tables: CurrentTables, meter: CurrentMeter, slow: Slow
) -> Json:
    """Stores an exported game, to be watched under a new id."""
    meter.count(request, "games_per_hour")
    game = await slow.run(import_game, await request.body())
    return {"id": await run_in_threadpool(tables.store.add, game)}


@router.get("/api/push-key")
def push_key(alerts: CurrentAlerts) -> Json:
    """The `applicationServerKey` to subscribe with."""
    return {"key": alerts.public_key}


@router.put(f"{GAME}/push", status_code=204)
def subscribe(
    body: bodies.PushSubscription, player: Seated, request: Request, alerts: CurrentAlerts
) -> None:
    """Sends the seat's turn alerts to this browser from now on."""
    alerts.subscribe(player, body.subscription(language_of(request)))


@router.delete(f"{GAME}/push", status_code=204)
def unsubscribe(
    player: Seated, tables: CurrentTables, body: bodies.PushEndpoint | None = None
) -> None:
    """Stops the seat's turn alerts. Given an endpoint, only if that is where they go."""
    current = tables.store.subscription(player.table.id, seated_god(player))
    if body is None or (current and current.endpoint == body.endpoint):
        tables.subscribe(player, None)
