"""Trials, the workshop's tests of sets, to and from rows. Any process can show or stop one."""

import time
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import delete, insert, select, update

from citow.content.ids import GodId
from citow.engine.options import Options
from citow.server.errors import NotFound
from citow.server.model import GAME_ID, new_id
from citow.server.store.database import Database
from citow.server.store.schema import trials

MOST_SETS = 3
MOST_GAMES = 1000
DAYS_KEPT = 30
# A trial that has been silent for this long has lost its process.
SILENT_SECONDS = 300

Status = Literal["running", "done", "stopped", "failed"]
# `hard` would take hours.
Level = Literal["normal", "strong", "easy", "random"]


class SetUp(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sets: Annotated[list[str], Field(min_length=1, max_length=MOST_SETS)]
    gods: list[GodId]
    options: Options = Options()
    bot: Level = "normal"
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)]  # with each set, and with none


@dataclass(frozen=True)
class Trial:
    id: str
    set_up: SetUp
    status: Status
    played: int
    seconds_left: float | None
    findings: dict[str, Any] | None
    updated_at: float


class TrialStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, set_up: SetUp) -> str:
        """Returns its id, and drops the trials that are past keeping."""
        trial_id, now = new_id(), time.time()
        row = {"id": trial_id, "set_up": set_up.model_dump(), "status": "running", "played": 0}
        with self._database.write() as connection:
            connection.execute(delete(trials).where(trials.c.updated_at < now - DAYS_KEPT * 86400))
            connection.execute(insert(trials), row | {"updated_at": now})
        return trial_id

    def get(self, trial_id: str) -> Trial:
        row = None
        if GAME_ID.fullmatch(trial_id):
            with self._database.read() as connection:
                query = select(trials).where(trials.c.id == trial_id)
                row = connection.execute(query).mappings().first()
        if row is None:
            raise NotFound("no-trial", days=DAYS_KEPT)
        fields = {**row, "set_up": SetUp.model_validate(row["set_up"])}
        if row["status"] == "running" and time.time() - row["updated_at"] > SILENT_SECONDS:
            fields["status"] = "stopped"
        return Trial(**fields)

    def change(self, trial_id: str, **values: object) -> bool:
        """Only a running trial changes. Returns whether this one was running."""
        running = update(trials).where(trials.c.id == trial_id, trials.c.status == "running")
        with self._database.write() as connection:
            changed = connection.execute(running.values(updated_at=time.time(), **values))
            return changed.rowcount == 1
