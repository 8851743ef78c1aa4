"""The dialog that shows a link as a QR code, and from which the server is opened to the Wi-Fi."""

from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Request, Response
from markupsafe import Markup
from pydantic import Field

from citow.server import network
from citow.server.errors import Forbidden
from citow.server.http.bodies import Body
from citow.server.http.dependencies import CurrentSpeaker, metered
from citow.server.http.security import is_own_browser
from citow.server.pages.rendering import respond
from citow.server.wifi import WifiServer

router = APIRouter(prefix="/parts/phones")


class Link(Body):
    """In a body, since the path may end in a key. A QR code holds little, and only ASCII well."""

    origin: Annotated[str, Field(max_length=300, pattern=r"^https?://[!-~]+$")]
    path: Annotated[str, Field(max_length=300, pattern=r"^/[!-~]*$")]


class Choice(Body):
    ip: Annotated[str, Field(max_length=15)]


async def _offered(request: Request) -> WifiServer | None:
    wifi: WifiServer | None = request.app.state.wifi
    return wifi if is_own_browser(request) else None


OfferedWifi = Annotated[WifiServer | None, Depends(_offered)]


async def _demanded(wifi: OfferedWifi) -> WifiServer:
    if wifi is None:
        raise Forbidden("not-own-machine")
    return wifi


Wifi = Annotated[WifiServer, Depends(_demanded)]


@router.get("/origin")
def origin(wifi: OfferedWifi) -> dict[str, str | bool | None]:
    """What links for other devices start with, if not with the browser's own address."""
    ip = wifi and wifi.open_address(network.addresses())
    return {"origin": wifi.origin(ip) if wifi and ip else None, "isClosed": bool(wifi and not ip)}


@router.post("", dependencies=[metered("companion_per_minute")])  # a QR code is slow to make
def dialog(body: Link, wifi: OfferedWifi, speaker: CurrentSpeaker) -> Response:
    present = network.addresses() if wifi else []
    ip = wifi and wifi.open_address(present)
    start = (ip and wifi.origin(ip)) if wifi else body.origin
    link = start and start + body.path
    return respond(
        "phones/dialog",
        speaker,
        wifi=wifi,
        addresses=present,
        open_ip=ip,
        link=link,
        code=link and _qr_code(link),
    )


@router.put("/wifi", status_code=204)
async def open_wifi(body: Choice, wifi: Wifi) -> None:
    await wifi.open(body.ip)


@router.delete("/wifi", status_code=204)
async def close_wifi(wifi: Wifi) -> None:
    await wifi.close()


def _qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
