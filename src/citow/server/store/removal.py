"""Deleting games, and finding those that are abandoned."""

import json
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, exists, select, update

from citow.server.clock import DAY
from citow.server.model import CALLED_OFF
from citow.server.store.database import Database
from citow.server.store.schema import chat, games, referring_to, seatings, settings

_DAYS_RUN = "days-run"


def delete_game(database: Database, game_id: str, *only_if: ColumnElement[bool]) -> bool:
    """Whether it did. Listeners hear of it as of any change."""
    game = games.c.id == game_id
    with database.write(game_id) as connection:
        # Locked first, so that `only_if` sees whatever was being stored.
        connection.execute(select(games.c.id).where(game).with_for_update())
        if not connection.scalar(select(exists().where(game, *only_if))):
            return False
        for link in referring_to(games):
            # The tables of the first release do not cascade.
            if not any(key.ondelete for key in link.foreign_keys):
                connection.execute(delete(link.table).where(link == game_id))
        connection.execute(delete(games).where(game))
    return True


def is_not_kept() -> list[ColumnElement[bool]]:
    """Of a game: nothing that keeps games, such as a club, refers to it."""
    keeping = [link for link in referring_to(games) if link.info.get("keeps")]
    return [~exists().where(link == games.c.id) for link in keeping]


def is_abandoned(since: float) -> list[ColumnElement[bool]]:
    reason: Any = games.c.result["reason"]
    return [
        games.c.updated_at < since,
        games.c.result.is_(None) | (reason.as_string() == CALLED_OFF),
        ~games.c.paused,
        games.c.deadline.is_(None),
        ~games.c.awaits_bot,
        ~exists().where(chat.c.game_id == games.c.id, chat.c.at >= since),
        ~exists().where(seatings.c.game_id == games.c.id, seatings.c.opened_at >= since),
        *is_not_kept(),
    ]


def abandoned(database: Database, since: float) -> list[str]:
    with database.read() as connection:
        return list(connection.scalars(select(games.c.id).where(*is_abandoned(since))))


def days_ago(database: Database, days: int, now: float) -> float:
    """The time so many days back, not counting days on which no server made this call."""
    today = int(now // DAY)
    with database.write() as connection:
        database.insert_if_absent(connection, settings, name=_DAYS_RUN, value="[]")
        run = sorted({*_days_run(connection), today})[-(days + 1) :]
        noted = update(settings).where(settings.c.name == _DAYS_RUN)
        connection.execute(noted.values(value=json.dumps(run)))
    missed = run[-1] - run[0] + 1 - len(run)
    return now - (days + missed) * DAY


def _days_run(connection: Connection) -> list[int]:
    query = select(settings.c.value).where(settings.c.name == _DAYS_RUN)
    days: list[int] = json.loads(connection.execute(query).scalar_one())
    return days
