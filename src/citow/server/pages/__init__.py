"""What players see. Each page has a folder with its routes, its `templates/` and its `static/`.

The template `table/log.html` is `table/templates/log.html`, and the address `/static/table/log.js`
is `table/static/log.js`. What pages share is in `common/`, whose `static/` is `/static` itself.
"""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response
from fastapi.staticfiles import StaticFiles
from starlette.routing import Mount, Router
from starlette.types import Scope

from citow.server.pages import (
    browser,
    clubs,
    companion,
    holiday,
    learn,
    lobby,
    phones,
    players,
    referee,
    reference,
    review,
    table,
    trial,
    workshop,
)
from citow.server.pages.rendering import ART_VERSION, PAGES, ROOT
from citow.server.pages.table import clock, forecast, orders, sheets

# Starlette would ask the system, and some Windows registries call scripts plain text.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class _Files(StaticFiles):
    def file_response(self, path: Any, stat: Any, scope: Scope, status_code: int = 200) -> Response:
        """Without its version in the address a file is checked each time, so an upgrade shows."""
        response = super().file_response(path, stat, scope, status_code)
        is_kept = scope["query_string"] == ART_VERSION.encode()
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if is_kept else "no-cache"
        response.headers["Content-Type"] = MEDIA_TYPES.get(Path(path).suffix, "text/plain")
        return response


static = Router(
    [Mount(f"/{page}", _Files(directory=ROOT / page / "static")) for page in PAGES]
    + [Mount("/", _Files(directory=ROOT / "common" / "static"))]
)

router = APIRouter()
for page in (
    forecast,
    table,
    lobby,
    players,
    learn,
    sheets,
    clock,
    orders,
    reference,
    referee,
    review,
    workshop,
    trial,
    companion,
    clubs,
    browser,
    phones,
    holiday,
):
    router.include_router(page.router)
