"""Why a bot made a move, as far as that can be said without its hand."""

from typing import NamedTuple

from citow.analysis.hints import explained, in_words
from citow.content import Content
from citow.content.ids import GODS
from citow.engine.save import load
from citow.engine.view import View
from citow.formats.moves import legal_move
from citow.server.errors import NotFound
from citow.server.model import Snapshot, Table
from citow.server.pages.rendering import render
from citow.server.tables.instructions import moves_a_piece
from citow.server.tables.service import Tables
from citow.text import Speaker


class BotsMove(NamedTuple):
    """As plain data, for a worker process."""

    god: str
    move: str
    before: Snapshot
    content_json: str


def bots_move(tables: Tables, table: Table, version: int) -> BotsMove:
    """Only one that the table has been told to carry out."""
    found = tables.store.entries(table, version, version) if 1 < version <= table.version else []
    for entry in found:
        if entry.bot and entry.god and entry.move and moves_a_piece(entry):
            before = tables.store.state(table.id, version - 1)
            return BotsMove(entry.god, entry.move, before, tables.content_at(table).to_json())
    raise NotFound("no-instruction")


def explained_html(made: BotsMove, language: str) -> str:
    """The reasons are found for a hand that holds nothing but the card that was played."""
    state, god = load(made.before, Content.from_json(made.content_json)), GODS.index(made.god)
    move = legal_move(state, made.move)
    hand = (move.card,) if move.card in state.hands[god] else ()
    unseen = sorted(state.hands[god] + state.decks[god])
    for card in hand:
        unseen.remove(card)
    state.hands[god], state.decks[god], state.moves = hand, tuple(unseen), (move,)

    view, speaker = View(state, god), Speaker(language, state.rules)
    [hint] = explained(view, [move])
    reasons = [in_words(reason, speaker) for reason in hint.reasons]
    label = speaker.move(move, view.prompt)
    return render("companion/reasons", speaker, god=made.god, label=label, reasons=reasons)
