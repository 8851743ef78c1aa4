"""Puts the server together."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from citow.tables.alerts import Alerts
from citow.tables.bot_turns import BotTurns
from citow.tables.service import Tables
from citow.web import api, pages, stream
from citow.web.errors import answer_errors
from citow.web.limits import Limits, Meter
from citow.web.security import Guard


def create_app(
    tables: Tables,
    limits: Limits | None = None,
    alerts: Alerts | None = None,
    bots: BotTurns | None = None,
) -> FastAPI:
    """Without `bots`, the bots' seats wait."""
    limits = limits or Limits()
    alerts = alerts or Alerts(tables)
    streams = stream.Streams(tables)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        with ExitStack() as running:
            for service in (streams, alerts, bots):
                if service:
                    running.enter_context(service.running())
            yield

    # FastAPI's documentation pages load scripts from a CDN, so only /openapi.json is served.
    app = FastAPI(
        title="citow", version=version("citow"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.tables = tables
    app.state.alerts = alerts
    app.state.bots = bots
    app.state.streams = streams
    app.state.meter = Meter(limits)
    answer_errors(app)
    app.add_middleware(Guard, limits=limits)
    app.include_router(api.router)
    app.include_router(stream.router)
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("citow.web", "static")]), name="static")
    return app
