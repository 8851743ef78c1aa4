"""The API of players, their devices and their games."""

from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field

from citow.server.http import bodies
from citow.server.http.bodies import Body, Word
from citow.server.http.dependencies import (
    CurrentAlerts,
    CurrentDevice,
    CurrentPlayer,
    CurrentTables,
    language_of,
    metered,
)
from citow.server.model import Name, Subscription
from citow.server.tables import holding
from citow.server.tables.seating import roles_opened

Json = dict[str, Any]
PLAYER = "/api/player"

router = APIRouter(dependencies=[metered()])


class NewPlayer(Body):
    name: Name = ""
    device: Name = Field("", description="What to call this device in the player's list")


class Tokens(Body):
    tokens: list[Word] = Field([], max_length=10, description="Of seats, or the host's")


@router.post("/api/players", status_code=201, dependencies=[metered("additions_per_hour")])
def create_player(body: NewPlayer, tables: CurrentTables) -> Json:
    """Makes a player. The key of their first device is shown only this once."""
    _, key = tables.players.add(body.name, body.device)
    return {"key": key}


@router.get(PLAYER)
def view_player(player: CurrentPlayer) -> Json:
    """The player whose key it is."""
    return {"name": player.name}


@router.put(f"{PLAYER}/name", status_code=204)
def rename_player(body: bodies.Claim, player: CurrentPlayer, tables: CurrentTables) -> None:
    """Changes the name that the player takes to new tables."""
    tables.players.rename(player, body.name)


@router.put(PLAYER + "/games/{game_id}")
def join_game(game_id: str, body: Tokens, player: CurrentPlayer, tables: CurrentTables) -> Json:
    """Makes the roles of these tokens the player's. Answers with all that the player has there."""
    table = holding.join(tables, tables.reader(game_id).table, player, body.tokens)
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
    holding.release(tables, tables.reader(game_id).table, player, role)


@router.put(f"{PLAYER}/push", status_code=204)
def subscribe_device(
    body: bodies.PushSubscription, device: CurrentDevice, request: Request, alerts: CurrentAlerts
) -> None:
    """Sends the alerts of all the player's seats to this device too."""
    keys, language = body.keys, language_of(request)
    alerts.subscribe_device(device, Subscription(body.endpoint, keys.p256dh, keys.auth, language))


@router.delete(f"{PLAYER}/push", status_code=204)
def unsubscribe_device(device: CurrentDevice, tables: CurrentTables) -> None:
    """Stops this device's alerts."""
    tables.players.set_subscription(device.id, None)
