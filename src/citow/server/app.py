"""Puts the server together, and runs it on a port."""

import gc
import logging
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from citow.server import pages
from citow.server.errors import TableError
from citow.server.http import api, clocks, clubs, host, orders, players, stream
from citow.server.http.errors import answer_errors
from citow.server.http.limits import Limits, Meter
from citow.server.http.privacy import Privacy
from citow.server.http.security import BoundedHttp, Guard
from citow.server.jobs.abandoned import Abandoned
from citow.server.jobs.alerts import Alerts
from citow.server.jobs.bot_turns import BotTurns
from citow.server.jobs.slow_requests import SlowRequests
from citow.server.jobs.timekeeper import Timekeeper
from citow.server.jobs.trials import Trials
from citow.server.jobs.webhooks import Webhooks
from citow.server.pages.rendering import error_page
from citow.server.pages.table import plain_routes
from citow.server.tables.holidays import Holidays
from citow.server.tables.service import Tables
from citow.server.wifi import WifiServer


def create_app(
    tables: Tables,
    limits: Limits | None = None,
    alerts: Alerts | None = None,
    bots: BotTurns | None = None,
    slow: SlowRequests | None = None,
    keep_days: int | None = None,
    webhooks: Webhooks | None = None,
) -> FastAPI:
    """Without `bots`, the bots' seats wait."""
    limits = limits or Limits()
    alerts = alerts or Alerts(tables)
    webhooks = webhooks or Webhooks(tables)
    slow = slow or SlowRequests(tables.store)
    # Judging a god's moves takes seconds, for which the referee's users must not wait.
    judging = SlowRequests(tables.store, workers=1)
    streams = stream.Streams(tables)
    trials = Trials(tables.store.database)
    holidays = Holidays(tables)
    abandoned = Abandoned(tables.store.database, keep_days) if keep_days else None
    timekeeper = Timekeeper(tables, bots.time_out if bots else None)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        with ExitStack() as running:
            for service in (
                trials,
                streams,
                alerts,
                webhooks,
                bots,
                slow,
                judging,
                holidays,
                timekeeper,
                abandoned,
            ):
                if service:
                    running.enter_context(service.running())
            yield

    # FastAPI's documentation pages load scripts from a CDN, so only /openapi.json is served.
    app = FastAPI(
        title="citow", version=version("citow"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.tables = tables
    app.state.alerts = alerts
    app.state.webhooks = webhooks
    app.state.bots = bots
    app.state.slow = slow
    app.state.judging = judging
    app.state.holidays = holidays
    app.state.trials = trials
    app.state.streams = streams
    app.state.meter = Meter(limits)
    app.state.wifi = None  # until it runs on a port
    answer_errors(app)
    app.exception_handler(TableError)(error_page)
    app.add_middleware(Privacy, clubs=tables.clubs, refuse=error_page)
    app.add_middleware(Guard, limits=limits)
    app.add_middleware(_answering_head)
    app.router.routes[:0] = plain_routes
    app.include_router(api.router)
    app.include_router(players.router)
    app.include_router(host.router)
    app.include_router(clocks.router)
    app.include_router(orders.router)
    app.include_router(clubs.router)
    app.include_router(stream.router)
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", pages.static, name="static")
    return app


def _answering_head(app: ASGIApp) -> ASGIApp:
    """FastAPI's routes refuse HEAD. It is run as a GET, and Uvicorn leaves the body out."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        # A stream would never end.
        if scope.get("method") == "HEAD" and not scope["path"].endswith("/stream"):
            scope = {**scope, "method": "GET"}
        await app(scope, receive, send)

    return answer


EVERY_INTERFACE = ("0.0.0.0", "::")


def address_of(listener: socket.socket) -> str:
    """Where a browser on this machine finds the server."""
    host, port = listener.getsockname()[:2]
    if host in EVERY_INTERFACE:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: FastAPI, listener: socket.socket, open_browser: bool, wifi_memory: Path) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if open_browser:
        # The socket is listening already, so the browser simply waits for the first answer.
        threading.Thread(target=webbrowser.open, args=(address_of(listener),), daemon=True).start()
    config = uvicorn.Config(
        app,
        http=BoundedHttp,
        timeout_keep_alive=75,  # longer than most turns, so that a move needs no new connection
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    # A full collection stops every table, so it is made rare and skips what is loaded by now.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    app.state.wifi = WifiServer(config, listener, wifi_memory)
    app.state.wifi.run([listener])
