"""What players see: whole pages, and the parts that the pages' scripts fetch as a game goes on."""

from fastapi import APIRouter

from citow.server.pages import learn, lobby, referee, reference, review, table
from citow.server.pages.table import forecast, sheets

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
