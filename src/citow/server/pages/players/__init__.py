"""A player's own pages: My games, their devices and data, and the link that adds a device."""

import time
from typing import Annotated

from babel.dates import format_timedelta
from fastapi import APIRouter, Query, Response

from citow.learn.differences import set_name
from citow.server.http.dependencies import (
    CurrentDevice,
    CurrentSpeaker,
    CurrentTables,
    KnownPlayer,
    metered,
)
from citow.server.pages.lobby import MOST_GAMES_LISTED, known_tables
from citow.server.pages.rendering import respond
from citow.server.store.players import VISIT_SECONDS
from citow.server.tables.devices import LINK_SECONDS
from citow.server.tables.my_games import MyGame, games_of, in_order
from citow.text import Speaker

router = APIRouter(dependencies=[metered()])

# The rest are folded away, unless friends wait there.
GAMES_SHOWN = 6


@router.get("/parts/games")
def my_games(
    tables: CurrentTables,
    speaker: CurrentSpeaker,
    player: KnownPlayer,
    game: Annotated[list[str] | None, Query(max_length=MOST_GAMES_LISTED)] = None,
) -> Response:
    """The player's, and those that the browser has only a link to: each `game` is an id and the
    roles held there, with commas. It shows only what is public."""
    linked = {game_id: roles for game_id, *roles in (one.split(",") for one in game or [])}
    own = {one.table.id: one for one in games_of(tables, player)} if player else {}
    others = [MyGame(t, linked[t.id]) for t in known_tables(tables, linked) if t.id not in own]
    games = in_order([*own.values(), *others])
    return respond(
        "players/games",
        speaker,
        games=games,
        own=own,
        shown=max(GAMES_SHOWN, sum(one.is_pressing for one in games)),
        status=lambda one: _status(one, speaker),
        ago=lambda moment: _ago(moment, speaker),
        set_of=lambda table: set_name(tables.content_at(table), speaker),
    )


def _status(game: MyGame, speaker: Speaker) -> str:
    table = game.table
    if table.is_called_off:
        return speaker.say("endings.called-off")
    if table.result:
        winners = table.result.winners
        return speaker.say("end.winners", gods=winners, count=len(winners))
    if table.at_table:
        return speaker.say("companion.title")
    if game.has_resigned:
        return speaker.say("my-games.resigned")
    if game.can_take_back and not game.is_my_turn:
        return speaker.say("my-games.take-back")
    seat = table.seats[str(table.to_move)]
    if seat.is_open:
        return speaker.say("my-games.open")
    if any(table.awaits(god) for god in game.gods):
        return speaker.say("home.status.yours", god=table.to_move)
    if seat.name and not seat.bot:
        return speaker.say("table.waiting", player=seat.name)
    return speaker.say("home.status.waiting", god=table.to_move)


def _ago(moment: float, speaker: Speaker) -> str:
    minutes = max(1, int(time.time() - moment) // 60)
    return format_timedelta(-60 * minutes, add_direction=True, locale=speaker.language)


@router.get("/me")
def player_page(speaker: CurrentSpeaker) -> Response:
    return respond("players/me", speaker, link_minutes=LINK_SECONDS // 60)


@router.get("/parts/devices")
def device_list(device: CurrentDevice, tables: CurrentTables, speaker: CurrentSpeaker) -> Response:
    def seen(moment: float) -> str:
        if time.time() - moment < VISIT_SECONDS:
            return speaker.say("devices.seen-lately")
        return speaker.say("devices.seen", when=_ago(moment, speaker))

    return respond(
        "players/devices",
        speaker,
        this=device,
        devices=tables.players.devices(device.player),
        alerted=tables.players.subscriptions(device.player.id).keys(),
        added=lambda moment: speaker.say("devices.added", when=_ago(moment, speaker)),
        seen=seen,
    )


@router.get("/me/new-device")
def new_device_page(speaker: CurrentSpeaker) -> Response:
    """Opening it uses nothing up, since chat programs open links to preview them."""
    return respond("players/new-device", speaker)
