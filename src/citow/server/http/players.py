"""The API of players, their devices and their games."""

import time
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from citow.server.http import bodies
from citow.server.http.bodies import Body, Word
from citow.server.http.dependencies import (
    CurrentAlerts,
    CurrentDevice,
    CurrentPlayer,
    CurrentTables,
    KnownDevice,
    language_of,
    metered,
)
from citow.server.model import Name
from citow.server.tables import devices, holding, personal_data
from citow.server.tables.my_games import MOST_FINISHED, MyGame, games_of
from citow.server.tables.seating import roles_opened

Json = dict[str, Any]
PLAYER = "/api/player"

router = APIRouter(dependencies=[metered()])


class NewPlayer(Body):
    name: Name = ""
    device: Name = Field("", description="What to call this device in the player's list")


class NewDevice(Body):
    code: Word = Field(description="From a link that one of the player's devices has made")
    device: Name = Field("", description="What to call this device in the player's list")


class Tokens(Body):
    tokens: list[Word] = Field([], max_length=10, description="Of seats, or the host's")


@router.post("/api/players", status_code=201, dependencies=[metered("additions_per_hour")])
def create_player(body: NewPlayer, tables: CurrentTables) -> Json:
    """Makes a player. The key of their first device is shown only this once."""
    _, key = tables.players.add(body.name, body.device)
    return {"key": key}


@router.get(PLAYER)
def view_player(device: CurrentDevice, tables: CurrentTables) -> Json:
    """The player whose key it is, and their devices."""
    alerted = tables.players.subscriptions(device.player.id)
    listed = [
        {
            "id": one.id,
            "label": one.label,
            "added_at": one.added_at,
            "seen_at": one.seen_at,
            "alerts": one.id in alerted,
            "is_this": one.id == device.id,
        }
        for one in tables.players.devices(device.player)
    ]
    return {"name": device.player.name, "devices": listed}


@router.delete(PLAYER, status_code=204)
def erase_player(player: CurrentPlayer, tables: CurrentTables) -> None:
    """Erases the player, their names and chat in every game, and games that were theirs alone."""
    personal_data.erase(tables, player)


@router.get(f"{PLAYER}/data", dependencies=[metered("additions_per_hour")])
def player_data(player: CurrentPlayer, tables: CurrentTables, response: Response) -> Json:
    """All that the server holds of the player, but for keys and the secrets of running games."""
    response.headers["Content-Disposition"] = 'attachment; filename="citow-player.json"'
    return personal_data.data_of(tables, player)


@router.post(f"{PLAYER}/device-links", status_code=201)
def link_device(device: CurrentDevice, tables: CurrentTables) -> Json:
    """Makes a code that adds one device within ten minutes."""
    expires_at = time.time() + devices.LINK_SECONDS
    return {"code": tables.players.add_link(device, expires_at), "expires_at": expires_at}


@router.post("/api/devices", status_code=201, dependencies=[metered("additions_per_hour")])
def add_device(body: NewDevice, before: KnownDevice, tables: CurrentTables) -> Json:
    """Uses a code. Sent with a player's only key, it brings that player's games along."""
    return {"key": devices.add(tables, body.code, body.device, before)}


@router.delete(PLAYER + "/devices/{device_id}", status_code=204)
def shut_out_device(device_id: str, player: CurrentPlayer, tables: CurrentTables) -> None:
    """Ends a device's key, and the seat's and host's tokens of all the player's games."""
    devices.shut_out(tables, player, device_id)


@router.get(f"{PLAYER}/games")
def my_games(
    player: CurrentPlayer,
    tables: CurrentTables,
    finished: Annotated[int, Query(ge=0, le=1000)] = MOST_FINISHED,
) -> list[Json]:
    """The player's running games, those that wait for them first, and the latest finished."""
    return [_game_json(game) for game in games_of(tables, player, finished)]


def _game_json(game: MyGame) -> Json:
    table = game.table
    return {
        "id": table.id,
        "name": table.name,
        "roles": game.roles,
        "my_turn": game.is_my_turn,
        "to_move": table.to_move,
        "round": table.round,
        "deadline": table.deadline,
        "result": table.result and vars(table.result),
        "seats": {god: bodies.seat_json(table, god) for god in table.seats},
    }


@router.put(f"{PLAYER}/name", status_code=204)
def rename_player(body: bodies.Claim, player: CurrentPlayer, tables: CurrentTables) -> None:
    """Changes the name that the player takes to new tables."""
    tables.players.rename(player, body.name)


@router.put(PLAYER + "/games/{game_id}")
def join_game(game_id: str, body: Tokens, player: CurrentPlayer, tables: CurrentTables) -> Json:
    """Makes the roles of these tokens the player's. Answers with all that the player has there."""
    table = holding.join(tables, tables.reader(game_id).table, player, body.tokens)
    seats = [seat for seat in table.seats.values() if seat.player == player.id]
    if not player.name and len(seats) == 1 and seats[0].name:
        tables.players.rename(player, seats[0].name)
    tables.players.note_opened(player, table.id)
    ended = [
        token
        for token in body.tokens
        if not holding.role_proved(table, token) or tables.players.is_revoked(token)
    ]
    return {"roles": roles_opened(table, player.id), "ended": ended}


@router.delete(PLAYER + "/games/{game_id}", status_code=204)
def release_game(
    game_id: str, player: CurrentPlayer, tables: CurrentTables, role: str | None = None
) -> None:
    """Takes one role, or all, from the player. The seat stays taken, and its token works."""
    holding.pass_on(tables, tables.reader(game_id).table, player, None, role)


@router.put(f"{PLAYER}/push", status_code=204)
def subscribe_device(
    body: bodies.PushSubscription, device: CurrentDevice, request: Request, alerts: CurrentAlerts
) -> None:
    """Sends the alerts of all the player's seats to this device too."""
    alerts.subscribe_device(device, body.subscription(language_of(request)))


@router.delete(f"{PLAYER}/push", status_code=204)
def unsubscribe_device(device: CurrentDevice, tables: CurrentTables) -> None:
    """Stops this device's alerts."""
    tables.players.set_subscription(device.id, None)
