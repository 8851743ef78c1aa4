"""What a browser keeps of the site: a home screen icon, the language and a copy of its keys.

Safari erases all that a site's scripts have stored after seven days without a visit, but not the
cookies that its server has set.
"""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from citow.content.ids import LANGUAGES
from citow.server.errors import Invalid
from citow.server.http.bodies import Body
from citow.server.http.dependencies import CurrentSpeaker

router = APIRouter()

KEYS = "/parts/keys"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
BACKGROUND = "#0e0b0c"


class Keys(Body):
    """Only `backup.js` reads them. They must fit in a cookie."""

    keys: Annotated[str, Field(max_length=3900, pattern=r"^[A-Za-z0-9_=&/|-]*$")]


@router.get("/manifest.webmanifest")
async def manifest(speaker: CurrentSpeaker) -> Response:
    """An iPhone offers Web Push only to a site that has one and is on its Home Screen."""
    icons = [
        {"src": f"/static/art/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    described = {
        "name": speaker.say("site.title"),
        "short_name": speaker.say("site.short-title"),
        "lang": speaker.language,
        "start_url": "/",
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": icons,
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.put("/parts/language/{language}", status_code=204)
async def choose_language(language: str, response: Response) -> None:
    if language not in LANGUAGES:
        raise Invalid("no-such-language", known=", ".join(LANGUAGES))
    response.set_cookie("language", language, max_age=COOKIE_SECONDS)


@router.put(KEYS, status_code=204)
async def copy_keys(body: Keys, request: Request, response: Response) -> None:
    """The server stores nothing, and the cookie comes back to this path alone."""
    response.set_cookie(
        _keys_cookie(request),
        body.keys,
        max_age=COOKIE_SECONDS,
        path=KEYS,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="strict",
    )


@router.post(KEYS)
async def copied_keys(request: Request) -> dict[str, str]:
    """A POST, since only those are refused to other sites and never compressed."""
    return {"keys": request.cookies.get(_keys_cookie(request), "")}


def _keys_cookie(request: Request) -> str:
    """Servers on different ports of one host share their cookies."""
    return f"keys{request.url.port or ''}"
