"""Refusals as JSON: `detail` is a sentence in the reader's language, and `code` is for scripts."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY

from citow.engine.errors import SetupError
from citow.server import errors
from citow.server.http.dependencies import NoToken, language_of
from citow.server.http.limits import TooLarge, TooMany
from citow.text import Speaker

STATUS: dict[type[errors.TableError], int] = {
    NoToken: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    TooLarge: 413,
    errors.Invalid: 422,
    errors.IllegalMove: 422,
    TooMany: 429,
    errors.Unavailable: 503,
}

# The body fields that people type, and what Pydantic may find wrong with them.
_TYPED = {"name": "name", "names": "name", "text": "chat"}
_TYPING_FAULTS = {
    "string_too_short": "empty",
    "string_too_long": "long",
    "string_pattern_mismatch": "character",
    "string_unicode": "character",
}


def explain(error: errors.TableError, speaker: Speaker) -> str:
    if isinstance(error, errors.IllegalMove):
        return Speaker(speaker.language, error.rules).refusal(error.refusal)
    return speaker.say(f"server.error.{error.key}", **error.values)


def refusal(request: Request, error: errors.TableError) -> JSONResponse:
    detail = explain(error, Speaker(language_of(request)))
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, NoToken) else None
    return JSONResponse({"detail": detail, "code": error.key}, STATUS[type(error)], headers)


def _mistyped(fault: Mapping[str, Any], speaker: Speaker) -> str | None:
    """A sentence for the person who typed it. Any other fault is a program's, and names a field."""
    match fault["loc"]:
        case ("body", field, *_) if field in _TYPED and fault["type"] in _TYPING_FAULTS:
            limit = fault.get("ctx", {}).get("max_length")
            key = f"{_TYPED[field]}.{_TYPING_FAULTS[fault['type']]}"
            return speaker.say(f"server.typed.{key}", limit=limit)
    return None


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(SetupError)
    async def bad_set_up(request: Request, error: SetupError) -> JSONResponse:
        return refusal(request, errors.Invalid("bad-request", cause=str(error)))

    @app.exception_handler(400)
    async def undecodable(request: Request, _error: Exception) -> JSONResponse:
        return refusal(request, errors.Invalid("not-json"))

    @app.exception_handler(413)
    async def ran_over(request: Request, _error: Exception) -> JSONResponse:
        limit = request.scope[MAX_BODY_SIZE_SCOPE_KEY] // 1024
        return refusal(request, TooLarge("too-large", limit=limit))

    @app.exception_handler(RequestValidationError)
    async def bad_request(request: Request, error: RequestValidationError) -> JSONResponse:
        faults = error.errors()
        if detail := _mistyped(faults[0], Speaker(language_of(request))):
            return JSONResponse({"detail": detail, "code": "bad-request"}, STATUS[errors.Invalid])
        return refusal(request, errors.Invalid.from_faults("bad-request", faults))
