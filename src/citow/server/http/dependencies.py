"""What a route can ask for: the tables, who is reading, and their language."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, TypeVar, get_origin

from fastapi import Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from starlette.routing import Route

from citow.server.errors import Forbidden, TableError
from citow.server.http.limits import Meter
from citow.server.jobs.alerts import Alerts
from citow.server.jobs.slow_requests import SlowRequests
from citow.server.jobs.webhooks import Webhooks
from citow.server.model import Device, Player, Reader
from citow.server.tables.holidays import Holidays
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


def _of_the_app(name: str) -> Any:
    async def part(request: Request) -> Any:
        return getattr(request.app.state, name)

    return Depends(part)


CurrentSpeaker = Annotated[Speaker, Depends(_speaker)]
CurrentTables = Annotated[Tables, _of_the_app("tables")]
CurrentAlerts = Annotated[Alerts, _of_the_app("alerts")]
CurrentHolidays = Annotated[Holidays, _of_the_app("holidays")]
CurrentWebhooks = Annotated[Webhooks, _of_the_app("webhooks")]
Slow = Annotated[SlowRequests, _of_the_app("slow")]
Judging = Annotated[SlowRequests, _of_the_app("judging")]
CurrentMeter = Annotated[Meter, _of_the_app("meter")]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def metered(limit: str = "requests_per_minute") -> Any:
    """For the `dependencies` of a route or a router. `limit` names a field of `Limits`.

    A route that counts only some requests, such as the well-formed ones, calls `Meter.count`.
    """

    async def count(request: Request, meter: CurrentMeter) -> None:
        meter.count(request, limit)

    return Depends(count)


def _device(tables: CurrentTables, bearer: _Bearer) -> Device:
    if bearer is None:
        raise NoToken("no-token")
    if device := tables.players.device(bearer.credentials):
        return device
    raise Forbidden("bad-key")


CurrentDevice = Annotated[Device, Depends(_device)]


async def _player(device: CurrentDevice) -> Player:
    return device.player


def _known_device(tables: CurrentTables, bearer: _Bearer) -> Device | None:
    return tables.players.device(bearer.credentials) if bearer else None


# For routes that are open to all. Any other token counts as none.
KnownDevice = Annotated[Device | None, Depends(_known_device)]


async def _known_player(device: KnownDevice) -> Player | None:
    return device.player if device else None


CurrentPlayer = Annotated[Player, Depends(_player)]
KnownPlayer = Annotated[Player | None, Depends(_known_player)]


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


def _seated(request: Request, game_id: str, bearer: _Bearer) -> Reader:
    reader = _token_holder(request, game_id, bearer)
    seated_god(reader)
    return reader


CurrentReader = Annotated[Reader, Depends(_reader)]
TokenHolder = Annotated[Reader, Depends(_token_holder)]
Seated = Annotated[Reader, Depends(_seated)]

_Asked = TypeVar("_Asked", bound=BaseModel)


# One thread, since more would only fight for the interpreter. All seats ask at once, and so the
# first draws what they share and the rest find it cached.
_DRAWING = ThreadPoolExecutor(1, thread_name_prefix="drawing")


def plain_route(
    path: str, model: type[_Asked], answer: Callable[[Request, _Asked], object]
) -> Route:
    """A GET answered with JSON from a thread, for what is asked at every move. There FastAPI's
    routers and dependencies would cost as much as the answer. `model` reads the parameters."""
    lists = [name for name, it in model.model_fields.items() if get_origin(it.annotation) is list]

    async def endpoint(request: Request) -> Response:
        query = request.query_params
        given = {**query, **{name: query.getlist(name) for name in lists}, **request.path_params}
        try:
            asked = model.model_validate(given)
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from error
        body = await asyncio.wrap_future(_DRAWING.submit(lambda: to_json(answer(request, asked))))
        return Response(body, media_type="application/json")

    return Route(path, endpoint)
