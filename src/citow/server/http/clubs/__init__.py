"""The API of clubs. Every route takes a device's key."""

from fastapi import APIRouter

from citow.server.http.clubs import members, seasons, tables, webhook
from citow.server.http.dependencies import metered

router = APIRouter(dependencies=[metered()], tags=["clubs"])
for part in (members, tables, seasons, webhook):
    router.include_router(part.router)
