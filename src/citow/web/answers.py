"""Views and entries as the API shows them."""

from typing import Any

from citow.tables.model import Entry, Reader, Table
from citow.tables.service import Tables


def view_json(tables: Tables, reader: Reader, version: int | None = None) -> dict[str, Any]:
    """The reader's view of the game, now or at an earlier version, with the table as it is."""
    table = reader.table
    version = table.version if version is None else version
    current = version == table.version
    view = tables.view(reader, version).to_dict()
    undo = tables.undo_offer(reader) if current else None
    return view | {
        "id": table.id,
        "version": version,
        "moves": view["moves"] if current and table.awaits(reader.god) else [],
        "hands": tables.hands(reader, version),
        "seats": {god: _seat_json(table, god) for god in table.seats},
        "undo": {"practice": undo.practice} if undo else None,
        "last_move": tables.last_move(reader),
        "practice": table.practice,
        "hints": table.hints,
        "rematch": table.rematch,
    }


def entry_json(entry: Entry) -> dict[str, Any]:
    return vars(entry) | {"events": [event.to_dict() for event in entry.events]}


def _seat_json(table: Table, god: str) -> dict[str, Any]:
    seat = table.seats[god]
    return {
        "name": seat.name,
        "human": seat.human,
        "bot": seat.bot,
        "open": seat.is_open,
        "seconds": round(table.seconds_used(god), 1),
    }
