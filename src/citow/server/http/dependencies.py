"""What a route can ask for: the tables, who is reading, and their language."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from citow.server.errors import TableError
from citow.server.http.limits import Meter
from citow.server.jobs.alerts import Alerts
from citow.server.jobs.slow_requests import SlowRequests
from citow.server.model import Reader
from citow.server.tables.seating import seated_god
from citow.server.tables.service import Tables
from citow.text import Speaker, negotiate


class NoToken(TableError):
    """The route needs a token and the request has none."""


def language_of(request: Request) -> str:
    return negotiate(request.headers.get("accept-language"), request.cookies.get("language"))


# Those that do not block are `async`, which spares each request a trip to a thread.
async def _speaker(request: Request) -> Speaker:
    return Speaker(language_of(request))


async def _tables(request: Request) -> Tables:
    tables: Tables = request.app.state.tables
    return tables


async def _alerts(request: Request) -> Alerts:
    alerts: Alerts = request.app.state.alerts
    return alerts


async def _slow(request: Request) -> SlowRequests:
    slow: SlowRequests = request.app.state.slow
    return slow


async def _meter(request: Request) -> Meter:
    meter: Meter = request.app.state.meter
    return meter


CurrentSpeaker = Annotated[Speaker, Depends(_speaker)]
CurrentTables = Annotated[Tables, Depends(_tables)]
CurrentAlerts = Annotated[Alerts, Depends(_alerts)]
Slow = Annotated[SlowRequests, Depends(_slow)]
CurrentMeter = Annotated[Meter, Depends(_meter)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _reader(game_id: str, tables: CurrentTables, bearer: _Bearer) -> Reader:
    return tables.reader(game_id, bearer.credentials if bearer else None)


CurrentReader = Annotated[Reader, Depends(_reader)]


async def _token_holder(reader: CurrentReader, bearer: _Bearer) -> Reader:
    if bearer is None:
        raise NoToken("no-token")
    return reader


TokenHolder = Annotated[Reader, Depends(_token_holder)]


async def _player(reader: TokenHolder) -> Reader:
    seated_god(reader)
    return reader


Player = Annotated[Reader, Depends(_player)]
