"""The API of what a host does to a table as a whole."""

from typing import Any

from fastapi import APIRouter

from citow.server.http.bodies import Body
from citow.server.http.dependencies import CurrentTables, TokenHolder, metered
from citow.server.model import Name
from citow.server.tables import host

Json = dict[str, Any]

router = APIRouter(prefix="/api/games/{game_id}", dependencies=[metered()])


class TableName(Body):
    name: Name


@router.delete("", status_code=204)
def delete_game(reader: TokenHolder, tables: CurrentTables) -> None:
    """With the host's token: deletes the game, its history and its chat, for everybody."""
    host.delete(tables, reader)


@router.post("/call-off", status_code=204)
def call_off(reader: TokenHolder, tables: CurrentTables) -> None:
    """With the host's token: ends the game with no winner. It can still be replayed."""
    host.call_off(tables, reader)


@router.put("/name", status_code=204)
def name_table(body: TableName, reader: TokenHolder, tables: CurrentTables) -> None:
    """With the host's token: names the table."""
    host.name_table(tables, reader, body.name)


@router.post("/invitation")
def renew_invitation(reader: TokenHolder, tables: CurrentTables) -> Json:
    """With the host's token: replaces the invitation."""
    return {"token": host.renew_invitation(tables, reader)}


@router.post("/host-link")
def renew_host_token(reader: TokenHolder, tables: CurrentTables) -> Json:
    """With a key of the host's player: replaces the host's token."""
    return {"token": host.renew_host_token(tables, reader)}
