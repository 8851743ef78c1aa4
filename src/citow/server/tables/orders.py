"""Takes a player's secret orders, and plays them when their decision comes.

A move made by them is stored like any other, in one transaction with what is left of the orders.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from citow.content.ids import GODS, KINDS, LANGUAGES, REGIONS, TOKENS, spelling
from citow.engine import refusals, run
from citow.engine.constants import NOWHERE, PEASANT
from citow.engine.moves import PASS, Move
from citow.engine.view import View
from citow.server.errors import Conflict, Forbidden, IllegalMove, Invalid, NotFound, Unavailable
from citow.server.model import Entry, Reader, Table
from citow.server.orders import MOST_TURNS, Cancellation, Orders, QueuedMove, QueuedTurn
from citow.server.store.orders import OrderStore
from citow.server.tables.planning import Plan, is_turn, plan, question_of
from citow.server.tables.seating import at_later_version, seated_god
from citow.text import Speaker

if TYPE_CHECKING:
    from citow.server.tables.service import Tables

HIT_PROMPTS = ("assign-hits", "assign-parting-hits")


def victims(table: Table, god: str) -> list[str]:
    """The words that a standing order for hits can have."""
    return [*reversed(KINDS), TOKENS[PEASANT], *(rival for rival in table.seats if rival != god)]


def upgrades_left(view: View) -> dict[str, str]:
    """Each card's id, by its spelling."""
    state, god = view.state, view.god
    cards = state.rules.upgrade_choices[god]
    return {spelling(card): card for card in cards if card not in state.upgrades[god]}


class OrderBook:
    def __init__(self, tables: "Tables") -> None:
        self._tables = tables
        self.store = OrderStore(tables.store.database)

    # The player's side

    def of(self, reader: Reader) -> Orders:
        orders = self.store.of(reader.table, seated_god(reader))
        return _in_force(orders, self._tables.view(reader))

    def plan(self, reader: Reader, orders: Orders) -> Plan:
        return plan(self._tables.view(reader), orders.turns)

    def touch(self, reader: Reader, turn: QueuedTurn) -> Cancellation | None:
        """What will cancel a turn, if a rival has done something in one of its regions."""
        since = self._tables.history(reader, turn.seen) if turn.unless_touched else []
        return _touch(turn, since, seated_god(reader))

    def queue(self, reader: Reader, seen: int, move: str, unless_touched: bool) -> None:
        """Adds a turn, or the answer to a question that the last one brings."""
        seen, text = min(seen, reader.table.version), " ".join(move.lower().split())

        def add(now: Reader, orders: Orders) -> Orders:
            if self._tables.view(now, seen).state.round != now.table.round:
                raise Conflict("stale")
            ahead = self.plan(now, orders)
            made = _legal_in(ahead.view, text)
            regions = tuple(REGIONS[at] for at in (made.region, made.origin) if at != NOWHERE)
            queued = _queued(made, ahead.view)
            if ahead.is_mid_turn:
                *earlier, last = orders.turns
                answers = (*last.answers[: ahead.legal[last.number] - 1], queued)
                last = replace(last, answers=answers, regions=last.regions + regions)
                return replace(orders, turns=(*earlier, last))
            if len(orders.turns) >= MOST_TURNS:
                raise Conflict("queue-full", limit=MOST_TURNS)
            number, round = orders.revision + 1, now.table.round
            turn = QueuedTurn(number, queued, round, seen, unless_touched, regions)
            return replace(orders, turns=(*orders.turns, turn))

        self._change(reader, add)

    def unqueue(self, reader: Reader, number: int) -> None:
        def remove(_now: Reader, orders: Orders) -> Orders:
            rest = tuple(turn for turn in orders.turns if turn.number != number)
            if rest == orders.turns:
                raise NotFound("not-queued")
            return replace(orders, turns=rest)

        self._change(reader, remove)

    def set_standing(
        self, reader: Reader, hits: Sequence[str] | None, upgrades: Sequence[str] | None
    ) -> None:
        """None leaves an order as it is."""

        def change(now: Reader, orders: Orders) -> Orders:
            if hits is not None:
                orders = replace(orders, hits=_among(hits, victims(now.table, seated_god(now))))
            if upgrades is not None:
                left = upgrades_left(self._tables.view(now))
                orders = replace(orders, upgrades=_among(upgrades, left))
            return orders

        self._change(reader, change)

    def dismiss(self, reader: Reader) -> None:
        """The player has read why turns were cancelled."""
        self._change(reader, lambda _, orders: replace(orders, cancelled=()))

    def _change(self, reader: Reader, change: Callable[[Reader, Orders], Orders]) -> None:
        """If the orders are played or changed meanwhile, again."""
        god = seated_god(reader)
        while True:
            stored = self.store.of(reader.table, god)
            # Read after the orders, so that it is no older than they are.
            reader = at_later_version(reader, self._tables.reader(reader.table.id).table)
            if reader.table.result:
                raise Conflict("over")
            if reader.table.seats[god].resigned:
                raise Forbidden("resigned")
            changed = change(reader, _in_force(stored, self._tables.view(reader)))
            with suppress(Conflict):
                self.store.save(reader.table, god, changed)
                break
        self._tables.catch_up(reader.table.id)

    # The table's side

    def play(self, table: Table) -> Table:
        """Plays orders until somebody is really waited for, and returns the table then.

        If another request moves the table first, that one carries on, and this one returns a
        table that waits for nobody.
        """
        with suppress(Unavailable, NotFound):  # the sweep tries again
            while table.awaits(table.to_move):
                try:
                    if (after := self._play_one(table)) is None:
                        break
                    table = after
                except Conflict:
                    # Otherwise it was the orders that changed, and they are read again.
                    if self._has_moved_on(table):
                        return replace(table, to_move=None)
        return table

    def _play_one(self, table: Table) -> Table | None:
        assert table.to_move
        god, reader = table.to_move, Reader(table, table.to_move)
        stored = self.store.of(table, god)
        if not stored.revision:
            return None
        # Orders that are newer than this table must not be judged by it.
        if self._has_moved_on(table):
            raise Conflict("stale")
        view = self._tables.view(reader)
        move, orders = None, _in_force(stored, view)
        asked = self._tables.versions.last_entry(table, "start", "move", "undo")
        # Whoever takes a move back wants to decide it again.
        if asked.kind != "undo" and asked.version > orders.held:
            move, orders = self._decide(reader, view, orders)
        if move is None:
            self.store.save(table, god, orders, checked=table.version)
            return None
        return self._tables.store_move(table, move, orders=orders)

    def _has_moved_on(self, table: Table) -> bool:
        return self._tables.reader(table.id).table.version != table.version

    def _decide(self, reader: Reader, view: View, orders: Orders) -> tuple[str | None, Orders]:
        assert view.prompt
        if is_turn(view.state):
            if not orders.turns:
                return None, replace(orders, answers=())
            turn, rest = orders.turns[0], replace(orders, turns=orders.turns[1:], answers=())
            if fault := _fault(view, turn.move) or self.touch(reader, turn):
                return None, replace(rest.with_cancelled(fault), held=reader.table.version)
            return turn.move.text, replace(rest, answers=turn.answers)
        for index, answer in enumerate(orders.answers):
            if answer.question == question_of(view.prompt):
                if fault := _fault(view, answer):
                    return None, replace(orders.with_cancelled(fault), answers=())
                return answer.text, replace(orders, answers=orders.answers[index + 1 :])
        if view.prompt.kind in HIT_PROMPTS:
            return _victim(view, orders.hits), orders
        wanted = (f"upgrade {card}" for card in orders.upgrades)
        return next((move for move in wanted if run.find_move(view.state, move)), None), orders


def _in_force(orders: Orders, view: View) -> Orders:
    """Without the upgrades that are taken, and the turns that their round had no room for."""
    state = view.state
    upgrades = tuple(card for card in orders.upgrades if card in upgrades_left(view))
    orders = replace(orders, upgrades=upgrades)
    if state.phase == "summoning" and all(turn.round == state.round for turn in orders.turns):
        return orders
    moves = [turn.move for turn in orders.turns if turn.move.text != PASS.text]
    missed = [Cancellation(move, "no-turn") for move in moves]
    return replace(orders.with_cancelled(*missed), turns=(), answers=())


def _legal_in(ahead: View, text: str) -> Move:
    if not ahead.moves:
        raise Conflict("no-turn-left")
    if (move := run.find_move(ahead.state, text)) is None:
        raise IllegalMove(refusals.explain(ahead.state.copy(), text), ahead.state.rules)
    return move


def _queued(move: Move, ahead: View) -> QueuedMove:
    assert ahead.prompt
    speakers = [Speaker(language, ahead.state.rules) for language in LANGUAGES]
    labels = tuple(speaker.move(move, ahead.prompt) for speaker in speakers)
    return QueuedMove(move.text, question_of(ahead.prompt), labels)


def _fault(view: View, move: QueuedMove) -> Cancellation | None:
    if run.find_move(view.state, move.text):
        return None
    return Cancellation(move, "illegal", refusals.explain(view.state.copy(), move.text))


def _touch(turn: QueuedTurn, since: Iterable[Entry], god: str) -> Cancellation | None:
    for entry in since:
        for event in entry.events if entry.god != god and not entry.undone else ():
            for region in (event.region, getattr(event, "origin", None)):
                if region in turn.regions:
                    return Cancellation(turn.move, "touched", god=entry.god, region=region)
    return None


def _victim(view: View, words: Sequence[str]) -> str | None:
    """Each word in turn narrows the choice, unless it fits nobody. Of equals, the leader's dies.
    If no word fits, the player is asked."""

    def fits(move: Move, word: str) -> bool:
        if move.figure is None:
            return word == TOKENS[move.token]
        return word in (GODS[move.figure.god], KINDS[move.figure.kind])

    def rank(move: Move) -> tuple[list[bool], int]:
        points = -1 if move.figure is None else view.state.vp[move.figure.god]
        return [fits(move, word) for word in words], points

    rivals = [move for move in view.moves if move.figure is None or move.figure.owner != view.god]
    named = [move for move in rivals if any(fits(move, word) for word in words)]
    return max(named, key=rank).text if named else None


def _among(words: Sequence[str], known: Iterable[str]) -> tuple[str, ...]:
    for word in words:
        if word not in known:
            raise Invalid("no-such-order", word=word, known=", ".join(known))
    return tuple(dict.fromkeys(words))
