"""The API's routes for a seat's secret orders. Each answers with the orders as they then stand."""

from fastapi import APIRouter
from pydantic import Field, PositiveInt

from citow.server.http.api import GAME, Json
from citow.server.http.bodies import Body, Word
from citow.server.http.dependencies import CurrentSpeaker, CurrentTables, Seated, metered
from citow.server.model import Reader
from citow.server.orders import Cancellation
from citow.server.tables.seating import at_later_version
from citow.server.tables.service import Tables
from citow.text import Speaker

router = APIRouter(prefix=f"{GAME}/orders", dependencies=[metered()])


class NextMove(Body):
    version: PositiveInt = Field(description="The one that was seen. It need not be the latest")
    move: Word
    unless_touched: bool = Field(False, description="Cancel it if a rival acts in its region")


class StandingOrders(Body):
    hits: list[Word] | None = Field(None, max_length=20, examples=[["cultist", "nurgle"]])
    upgrades: list[Word] | None = Field(None, max_length=20, examples=[["bloodthirster"]])


@router.get("")
def orders(reader: Seated, tables: CurrentTables, speaker: CurrentSpeaker) -> Json:
    """The seat's orders, and the moves that can be queued next."""
    return _orders_json(tables, reader, speaker)


@router.patch("")
def set_standing_orders(
    body: StandingOrders, reader: Seated, tables: CurrentTables, speaker: CurrentSpeaker
) -> Json:
    """Whom hits kill and which upgrade is taken, each in order of preference."""
    tables.orders.set_standing(reader, body.hits, body.upgrades)
    return _orders_json(tables, reader, speaker)


@router.post("/turns")
def queue_turn(
    body: NextMove, reader: Seated, tables: CurrentTables, speaker: CurrentSpeaker
) -> Json:
    """Queues a summoning turn, or the answer to a question that the last one brings."""
    tables.orders.queue(reader, body.version, body.move, body.unless_touched)
    return _orders_json(tables, reader, speaker)


@router.delete("/turns/{number}")
def unqueue_turn(
    number: int, reader: Seated, tables: CurrentTables, speaker: CurrentSpeaker
) -> Json:
    """Takes one turn out of the queue."""
    tables.orders.unqueue(reader, number)
    return _orders_json(tables, reader, speaker)


@router.delete("/cancelled")
def dismiss_cancellations(reader: Seated, tables: CurrentTables, speaker: CurrentSpeaker) -> Json:
    """Forgets why turns were cancelled."""
    tables.orders.dismiss(reader)
    return _orders_json(tables, reader, speaker)


def why_cancelled(one: Cancellation, speaker: Speaker) -> str:
    if one.refusal:
        return speaker.refusal(one.refusal)
    return speaker.say(f"orders.why.{one.reason}", god=one.god, region=one.region)


def _orders_json(tables: Tables, reader: Reader, speaker: Speaker) -> Json:
    reader = at_later_version(reader, tables.reader(reader.table.id).table)
    orders = tables.orders.of(reader)
    ahead = tables.orders.plan(reader, orders).view
    speaker = Speaker(speaker.language, ahead.state.rules)
    return {
        "turns": [
            {
                "number": turn.number,
                "move": turn.move.text,
                "answers": [answer.text for answer in turn.answers],
                "unless_touched": turn.unless_touched,
            }
            for turn in orders.turns
        ],
        "moves": [move.text for move in ahead.moves],
        "hits": orders.hits,
        "upgrades": orders.upgrades,
        "cancelled": [
            {"move": one.move.text, "code": one.reason, "detail": why_cancelled(one, speaker)}
            for one in orders.cancelled
        ],
    }
