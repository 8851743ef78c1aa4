"""What players see: whole pages, and the parts that the pages' scripts fetch as a game goes on."""

from fastapi import APIRouter

from citow.web.pages import lobby, sheets, table

router = APIRouter()
router.include_router(lobby.router)
router.include_router(table.router)
router.include_router(sheets.router)
