"""Imported by the process from which test servers are forked, to do their slow steps once."""

import gc
import tempfile
from contextlib import closing

import uvicorn
from fastapi.testclient import TestClient

from citow.content import builtin
from citow.server.app import create_app
from citow.server.jobs import bot_turns
from citow.server.pages import rendering
from citow.server.store.database import open_database
from citow.server.tables.service import Tables
from tests.servers import Match

bot_turns.GRACE_SECONDS = 0  # whole games are played in the browser

with (
    tempfile.TemporaryDirectory() as folder,
    closing(open_database(f"sqlite:///{folder}/games.db")) as database,
):
    app = create_app(Tables(database, builtin()))
    uvicorn.Config(app, log_config=None).load()
    Match(TestClient(app)).step()
for name in rendering._templates.list_templates():
    rendering._templates.get_template(name)
gc.collect()
gc.freeze()
