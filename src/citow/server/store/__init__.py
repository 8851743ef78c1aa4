"""Tables, their history and their chat, to and from rows."""

import json
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    RowMapping,
    bindparam,
    delete,
    func,
    insert,
    literal_column,
    select,
    update,
)

from citow.content import Content
from citow.content.ids import GODS
from citow.engine.rules import Rules
from citow.engine.save.events import event_data, event_from
from citow.engine.set_up import table_rules
from citow.server.clock import Clock
from citow.server.errors import Conflict, NotFound
from citow.server.model import (
    GAME_ID,
    SET_ID,
    UNDOABLE,
    ChatLine,
    CheckedSet,
    Entry,
    EntryKind,
    Outcome,
    Seat,
    Snapshot,
    Subscription,
    Table,
)
from citow.server.orders import Orders
from citow.server.store import clubs, player_data, schema
from citow.server.store.database import Database
from citow.server.store.orders import OrderStore
from citow.server.store.schema import chat, contents, entries, games, seatings, sets, subscriptions

CONTENTS_KEPT = 64

# The statements on the path of every move are built once: that costs more than running them.
_OF_GAME = entries.c.game_id == bindparam("game")
TABLES = select(*(c for c in games.c if c.name in Table.__dataclass_fields__))
_TABLE = TABLES.where(games.c.id == bindparam("game"))
_VERSION = _TABLE.with_only_columns(games.c.version, games.c.seconds_left)
_STATE = select(entries.c.state).where(_OF_GAME, entries.c.version == bindparam("version"))
_CHANGES = _STATE.with_only_columns(entries.c.changes)
_ENTRIES = (
    select(*(c for c in entries.c if c.name not in ("game_id", "state", "changes")))
    .where(_OF_GAME, entries.c.version.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.version)
)
_ENTRIES_WITH_STATES = _ENTRIES.add_columns(entries.c.state)
_LAST_MOVES = (
    select(entries.c.god, func.max(entries.c.version).label("version"))
    .where(_OF_GAME, entries.c.version <= bindparam("last"), entries.c.kind == "move")
    .where(entries.c.bot.is_(None), ~entries.c.undone)
    .group_by(entries.c.god)
)
_CHAT = (
    select(*(c for c in chat.c if c.name != "game_id"))
    .where(chat.c.game_id == bindparam("game"), chat.c.number > bindparam("after"))
    .where(chat.c.text != literal_column("''"))  # an erased line
    .order_by(chat.c.number)
)
_ADVANCE = update(games).where(
    games.c.id == bindparam("game"), games.c.version == bindparam("previous")
)
_ADD_ENTRIES = insert(entries)
_OF_SEAT = (subscriptions.c.game_id == bindparam("game")) & (
    subscriptions.c.god == bindparam("seat")
)
_SUBSCRIPTION = select(*subscriptions.c["endpoint", "p256dh", "auth", "language"]).where(_OF_SEAT)


@dataclass(frozen=True)
class PackedGame:
    """A whole game as its rows, so that a worker process can do the packing and unpacking."""

    table: Table
    content_json: str
    rows: list[dict[str, Any]]

    @staticmethod
    def of(
        table: Table, content: Content, history: Iterable[tuple[Entry, Snapshot]]
    ) -> "PackedGame":
        return PackedGame(table, content.to_json(), [_entry_row(table, *each) for each in history])

    def history(self) -> Iterator[tuple[Entry, Snapshot]]:
        content = Content.from_json(self.content_json)
        rules = table_rules(self.table.seats, self.table.options, content)
        for row in self.rows:
            fields = {name: row[name] for name in _ENTRIES.selected_columns.keys()}  # noqa: SIM118
            yield _entry(fields, rules), _unpacked(row["state"])


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.content = lru_cache(maxsize=CONTENTS_KEPT)(self._content)

    def check(self) -> None:
        self._rows(select(games.c.id).limit(1))

    def version(self, game_id: str) -> tuple[int, float]:
        """With `seconds_left`, which an outage adds to without a new version."""
        is_id = GAME_ID.fullmatch(game_id)
        rows = self.database.plain_rows(_VERSION, game=game_id) if is_id else []
        if not rows:
            raise NotFound("no-game")
        return int(rows[0][0]), float(rows[0][1])

    def table(self, game_id: str) -> Table:
        rows = self._rows(_TABLE, game=game_id) if GAME_ID.fullmatch(game_id) else []
        if not rows:
            raise NotFound("no-game")
        return table_from(rows[0])

    def state(self, game_id: str, version: int) -> Snapshot:
        [row] = self._of_game(_STATE, game=game_id, version=version)
        state: Snapshot = _unpacked(row["state"])
        return state

    def changes(self, game_id: str, version: int) -> list[Snapshot] | None:
        [row] = self._of_game(_CHANGES, game=game_id, version=version)
        changes: list[Snapshot] | None = row["changes"] and _unpacked(row["changes"])
        return changes

    def entries(self, table: Table, first: int, last: int) -> list[Entry]:
        rules = self._rules(table)
        rows = self._rows(_ENTRIES, game=table.id, first=first, last=last)
        return [_entry(row, rules) for row in rows]

    def last_entry(self, table: Table, kinds: Iterable[EntryKind]) -> Entry:
        query = _ENTRIES.where(entries.c.kind.in_(kinds), ~entries.c.undone).order_by(None)
        latest = query.order_by(entries.c.version.desc()).limit(1)
        [row] = self._of_game(latest, game=table.id, first=1, last=table.version)
        return _entry(row, self._rules(table))

    def packed(self, table: Table) -> PackedGame:
        rows = self._of_game(_ENTRIES_WITH_STATES, game=table.id, first=1, last=table.version)
        return PackedGame(table, self.content(table.content_digest).to_json(), [*map(dict, rows)])

    def add(self, game: PackedGame) -> str:
        """Returns its id."""
        with self.changing(game.table.id) as change:
            change.add_game(game)
        return game.table.id

    def add_set(self, checked: CheckedSet) -> None:
        digest, add = checked.digest, self.database.insert_if_absent
        with self.database.write() as connection:
            add(connection, contents, digest=digest, json=checked.content_json)
            add(connection, sets, id=checked.id, content_digest=digest, file=checked.file)

    def set_content(self, set_id: str) -> Content:
        return self.content(self._of_set(sets.c.content_digest, set_id))

    def set_file(self, set_id: str) -> str:
        return self._of_set(sets.c.file, set_id)

    def _of_set(self, column: Column[str], set_id: str) -> str:
        query = select(column).where(sets.c.id == set_id)
        rows = self._rows(query) if SET_ID.fullmatch(set_id) else []
        if not rows:
            raise NotFound("no-set")
        return str(rows[0][column.name])

    def last_moves(self, game_id: str, last: int) -> dict[str, int]:
        """For each seat, the version of its human's last standing move up to `last`."""
        rows = self._rows(_LAST_MOVES, game=game_id, last=last)
        return {row["god"]: row["version"] for row in rows}

    def tables(self, game_ids: list[str]) -> list[Table]:
        return [table_from(row) for row in self._rows(TABLES.where(games.c.id.in_(game_ids)))]

    def tables_of(
        self, player_id: str, *where: ColumnElement[bool], most: int | None = None
    ) -> list[Table]:
        """Those at which the player has a role, the latest first."""
        held = select(seatings.c.game_id).where(
            seatings.c.player_id == player_id, seatings.c.left_at.is_(None)
        )
        query = TABLES.where(games.c.id.in_(held), *where).order_by(games.c.updated_at.desc())
        return [table_from(row) for row in self._rows(query.limit(most))]

    def awaiting_bots(self, since_before: float) -> list[str]:
        query = select(games.c.id).where(games.c.awaits_bot, games.c.updated_at <= since_before)
        return [row["id"] for row in self._rows(query)]

    def chat(self, game_id: str, after: int) -> list[ChatLine]:
        return [
            ChatLine(*row) for row in self.database.plain_rows(_CHAT, game=game_id, after=after)
        ]

    def subscription(self, game_id: str, god: str) -> Subscription | None:
        rows = self.database.plain_rows(_SUBSCRIPTION, game=game_id, seat=god)
        return Subscription(*rows[0]) if rows else None

    def setting(self, name: str, first_value: str) -> str:
        """A value shared by all processes for ever. The first to ask decides it."""
        settings = schema.settings
        with self.database.write() as connection:
            self.database.insert_if_absent(connection, settings, name=name, value=first_value)
            query = select(settings.c.value).where(settings.c.name == name)
            return str(connection.execute(query).scalar_one())

    def wake_streams(self, game_id: str) -> None:
        with self.database.write(game_id):
            pass

    @contextmanager
    def changing(self, game_id: str) -> Iterator["Transaction"]:
        with self.database.write(game_id) as connection:
            yield Transaction(self.database, connection, game_id)

    def _rules(self, table: Table) -> Rules:
        return table_rules(table.seats, table.options, self.content(table.content_digest))

    def _content(self, digest: str) -> Content:
        [row] = self._rows(select(contents.c.json).where(contents.c.digest == digest))
        return Content.from_json(row["json"])

    def _of_game(self, query: Any, **parameters: object) -> list[RowMapping]:
        """Rows that exist, unless the game has just been deleted."""
        if rows := self._rows(query, **parameters):
            return rows
        raise NotFound("no-game")

    def _rows(self, query: Any, **parameters: object) -> list[RowMapping]:
        with self.database.read() as connection:
            return list(connection.execute(query, parameters).mappings())


class Transaction:
    """The writes of one transaction on one game: all of them happen, or none."""

    def __init__(self, database: Database, connection: Connection, game_id: str) -> None:
        self._database = database
        self._connection = connection
        self._game_id = game_id

    def add_game(self, game: PackedGame) -> None:
        self._database.insert_if_absent(
            self._connection, contents, digest=game.table.content_digest, json=game.content_json
        )
        self._connection.execute(insert(games), _table_row(game.table))
        self._connection.execute(_ADD_ENTRIES, game.rows)
        self._note_seatings(game.table)
        if game.table.club and not game.table.practice:
            clubs.record_start(self._connection, game.table)

    def record_result(self, table: Table, vp: Mapping[str, int]) -> None:
        clubs.record_result(self._connection, table, vp)

    def advance(
        self, table: Table, entry: Entry, state: Snapshot, changes: list[Snapshot] | None = None
    ) -> None:
        """Stores the table's next version, unless someone else got there first."""
        row = _table_row(table) | {"game": table.id, "previous": table.version - 1}
        if self._connection.execute(_ADVANCE, row).rowcount != 1:
            raise Conflict("stale")
        self._connection.execute(_ADD_ENTRIES, _entry_row(table, entry, state, changes))
        if entry.kind != "move":
            self._note_seatings(table)
        if table.result:
            self._connection.execute(delete(schema.orders).filter_by(game_id=table.id))

    def mark_undone(self, first: int) -> None:
        moves = update(entries).where(_OF_GAME, entries.c.kind.in_(UNDOABLE))
        self._connection.execute(
            moves.where(entries.c.version >= first).values(undone=True), {"game": self._game_id}
        )

    def set_orders(self, table: Table, god: str, orders: Orders) -> None:
        OrderStore(self._database).write(self._connection, table, god, orders)

    def add_chat(self, god: str, name: str, text: str) -> None:
        self._lock_game()
        last = select(func.max(chat.c.number)).where(chat.c.game_id == self._game_id)
        line = ChatLine((self._connection.scalar(last) or 0) + 1, god, name, text, time.time())
        self._connection.execute(insert(chat), {"game_id": self._game_id, **asdict(line)})

    def set_subscription(self, god: str, subscription: Subscription | None) -> None:
        self._lock_game()
        self._connection.execute(
            delete(subscriptions).where(_OF_SEAT), {"game": self._game_id, "seat": god}
        )
        if subscription:
            row = {"game_id": self._game_id, "god": god, **asdict(subscription)}
            self._connection.execute(insert(subscriptions), row)

    def pass_to_rematch(self, rematch: Table) -> None:
        player_data.pass_tenures(self._connection, self._game_id, rematch)
        query = select(subscriptions).where(subscriptions.c.game_id == self._game_id)
        for row in self._connection.execute(query).mappings().all():
            self._connection.execute(insert(subscriptions), {**row, "game_id": rematch.id})

    def _note_seatings(self, table: Table) -> None:
        current = (seatings.c.game_id == table.id) & seatings.c.left_at.is_(None)
        rows = self._connection.execute(select(*seatings.c["role", "player_id"]).where(current))
        noted = {(row.role, row.player_id) for row in rows}
        now = time.time()
        for role, _ in noted - table.players.items():
            left = update(seatings).where(current, seatings.c.role == role)
            self._connection.execute(left.values(left_at=now))
        for role, player in table.players.items() - noted:
            row = {"game_id": table.id, "role": role, "version": table.version}
            row |= {"player_id": player, "taken_at": now, "opened_at": now}
            self._connection.execute(insert(seatings), row)

    def _lock_game(self) -> None:
        """Puts in order the writes that no version guards."""
        query = select(games.c.id).where(games.c.id == self._game_id).with_for_update()
        if self._connection.scalar(query) is None:
            raise NotFound("no-game")


def _table_row(table: Table) -> dict[str, Any]:
    return vars(table) | {
        "result": table.result and vars(table.result),
        "awaits_bot": table.bot_to_move is not None,
        "clock": table.clock and vars(table.clock),
        **clock_columns(table),
    }


def clock_columns(table: Table) -> dict[str, Any]:
    """With the seats, which hold the time that each has used."""
    deadline = table.deadline
    warn_at = deadline - table.clock.warning_seconds if deadline and table.clock else None
    return {
        "seats": {god: vars(seat) for god, seat in table.seats.items()},
        "seconds_left": table.seconds_left,
        "deadline": deadline,
        "warn_at": warn_at,
    }


def table_from(row: RowMapping) -> Table:
    fields = dict(row)
    fields["seats"] = {god: Seat(**row["seats"][god]) for god in GODS if god in row["seats"]}
    if result := row["result"]:
        fields["result"] = Outcome(result["reason"], tuple(result["winners"]))
    fields["clock"] = row["clock"] and Clock(**row["clock"])
    return Table(**fields)


def _entry_row(
    table: Table, entry: Entry, state: Snapshot, changes: list[Snapshot] | None = None
) -> dict[str, Any]:
    return vars(entry) | {
        "game_id": table.id,
        "events": [event_data(event) for event in entry.events],
        "state": _packed(state),
        "changes": None if changes is None else _packed(changes),
    }


def _packed(data: object) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode())


def _unpacked(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


def _entry(row: Mapping[Any, Any], rules: Rules) -> Entry:
    fields = dict(row)
    fields["events"] = tuple(event_from(event, rules) for event in row["events"])
    return Entry(**fields)
