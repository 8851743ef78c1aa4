"""What a route can ask for: the tables, who is reading, and their language."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param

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


def reader_of(request: Request) -> Reader:
    """It reads the database, so it belongs in a thread."""
    tables: Tables = request.app.state.tables
    scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
    is_given = scheme.lower() == "bearer" and token
    return tables.reader(request.path_params["game_id"], token if is_given else None)


# The unused parameters are for the OpenAPI document.
def _reader(request: Request, game_id: str, _bearer: _Bearer) -> Reader:
    return reader_of(request)


def _token_holder(request: Request, game_id: str, bearer: _Bearer) -> Reader:
    reader = reader_of(request)
    if bearer is None:
        raise NoToken("no-token")
    return reader


def _player(request: Request, game_id: str, bearer: _Bearer) -> Reader:
    reader = _token_holder(request, game_id, bearer)
    seated_god(reader)
    return reader


CurrentReader = Annotated[Reader, Depends(_reader)]
TokenHolder = Annotated[Reader, Depends(_token_holder)]
Player = Annotated[Reader, Depends(_player)]
