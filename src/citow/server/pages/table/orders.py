"""A player's secret orders: the plan on the table, why turns were cancelled, and their sheet."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from fastapi import APIRouter, Response

from citow.content.ids import GODS
from citow.engine.view import View
from citow.learn.cards import CardFace
from citow.server.http.dependencies import CurrentSpeaker, CurrentTables, Seated, metered
from citow.server.http.orders import why_cancelled
from citow.server.model import Reader
from citow.server.orders import Orders, QueuedTurn
from citow.server.pages.rendering import render, respond, speaker_of
from citow.server.pages.table.prompt import render_prompt
from citow.server.tables.orders import upgrades_left, victims
from citow.server.tables.planning import Plan
from citow.server.tables.seating import seated_god
from citow.server.tables.service import Tables
from citow.text import Speaker

router = APIRouter(prefix="/parts/games/{game_id}/{version}", dependencies=[metered()])


class Listed(NamedTuple):
    number: int
    label: str
    unless_touched: bool
    doubt: str  # why it would be cancelled as things stand


class Preference(NamedTuple):
    rank: int | None
    toggled: str  # the standing order after a click on it, as the API's JSON


def may_plan(reader: Reader, view: View) -> bool:
    """Whether the reader has a turn to come in this phase, and waits for a person meanwhile."""
    table, god = reader.table, reader.god
    if god is None or table.result or table.seats[god].bot or table.awaits(god):
        return False
    has_company = sum(seat.human for seat in table.seats.values()) > 1
    return has_company and table.phase == "summoning" and view.state.power[view.god] > 0


def planning_prompt(plan: Plan, orders: Orders, speaker: Speaker) -> str:
    if not plan.view.moves:
        return render("table/planned", speaker, god=GODS[plan.view.god])
    power = plan.view.state.power[plan.view.god]
    lead = speaker.say("orders.turn", number=len(orders.turns) + 1, amount=power)
    return render_prompt(plan.view, speaker, lead)


def notices(
    tables: Tables, reader: Reader, orders: Orders, is_planning: bool, speaker: Speaker
) -> str:
    # A player who is asked must see what will be played after their own move.
    is_listed = is_planning or bool(orders.turns and reader.table.awaits(reader.god))
    if not (is_listed or orders.cancelled):
        return ""
    return render(
        "table/plan",
        speaker,
        god=reader.god,
        is_planning=is_planning,
        turns=_listed(tables, reader, orders, speaker) if is_listed else [],
        cancelled=[
            (one.move.label(speaker.language), why_cancelled(one, speaker))
            for one in orders.cancelled
        ],
    )


@router.get("/orders")
def orders_sheet(reader: Seated, tables: CurrentTables, speaker: CurrentSpeaker) -> Response:
    view, orders, god = tables.view(reader), tables.orders.of(reader), seated_god(reader)
    speaker = speaker_of(speaker.language, view.state.rules)
    return respond(
        "table/sheets/orders",
        speaker,
        turns=_listed(tables, reader, orders, speaker),
        may_plan=may_plan(reader, view),
        victims={
            word: _preference("hits", orders.hits, word) for word in victims(reader.table, god)
        },
        gods=GODS,
        upgrades=[
            (CardFace(card, view.state.rules, speaker), _preference("upgrades", orders.upgrades, w))
            for w, card in upgrades_left(view).items()
        ],
    )


def _preference(order: str, words: Sequence[str], word: str) -> Preference:
    if word not in words:
        return Preference(None, json.dumps({order: [*words, word]}))
    return Preference(words.index(word) + 1, json.dumps({order: [w for w in words if w != word]}))


def _listed(tables: Tables, reader: Reader, orders: Orders, speaker: Speaker) -> list[Listed]:
    def doubt(turn: QueuedTurn) -> str:
        if touch := tables.orders.touch(reader, turn):
            return why_cancelled(touch, speaker)
        is_legal = tables.orders.plan(reader, orders).legal[turn.number]
        return "" if is_legal else speaker.say("orders.doubt")

    return [
        Listed(
            turn.number,
            " → ".join(move.label(speaker.language) for move in (turn.move, *turn.answers)),
            turn.unless_touched,
            doubt(turn),
        )
        for turn in orders.turns
    ]
