"""What players see. Each page has a folder with its routes, its `templates/` and its `static/`.

The template `table/log.html` is `table/templates/log.html`, and the address `/static/table/log.js`
is `table/static/log.js`. What pages share is in `common/`, whose `static/` is `/static` itself.
"""

from fastapi import APIRouter
from fastapi.staticfiles import StaticFiles
from starlette.routing import Mount, Router

from citow.server.pages import learn, lobby, referee, reference, review, table
from citow.server.pages.rendering import PAGES, ROOT
from citow.server.pages.table import forecast, sheets

static = Router(
    [Mount(f"/{page}", StaticFiles(directory=ROOT / page / "static")) for page in PAGES]
    + [Mount("/", StaticFiles(directory=ROOT / "common" / "static"))]
)

router = APIRouter()
# Routes are tried in order, and every seat asks for the first two after every move.
router.include_router(table.router)
router.include_router(forecast.router)
router.include_router(lobby.router)
router.include_router(learn.router)
router.include_router(sheets.router)
router.include_router(reference.router)
router.include_router(referee.router)
router.include_router(review.router)
