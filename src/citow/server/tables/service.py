"""Reading, starting and playing a table. Its `seats` and `orders` have files of their own.

A `Reader` holds the table as it was when the request came in. Whatever is done with it is
stored as the next version or, if the table has moved on meanwhile, refused as stale.
"""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any

from citow.content import Content, builtin
from citow.content.ids import GODS
from citow.content.variants import is_variant
from citow.engine import run
from citow.engine.constants import TABLE
from citow.engine.errors import IllegalMoveError
from citow.engine.save import save
from citow.engine.save.changes import record_act
from citow.engine.set_up import FEWEST_GODS
from citow.engine.state import State
from citow.engine.view import View
from citow.formats.moves import legal_move
from citow.server.clock import Clock
from citow.server.errors import Conflict, Forbidden, IllegalMove, Invalid
from citow.server.model import (
    ChatLine,
    Entry,
    NewTable,
    Reader,
    Subscription,
    Table,
    hashed,
    new_id,
    new_token,
)
from citow.server.orders import Orders
from citow.server.store import Store
from citow.server.store.clubs import ClubStore
from citow.server.store.database import Database
from citow.server.store.players import PlayerStore
from citow.server.tables import clocks, instructions, seating
from citow.server.tables.history import Undo, Versions, plan_undo
from citow.server.tables.orders import OrderBook
from citow.server.tables.seats import Seats
from citow.server.tables.starting import (
    add_game,
    dealt_afresh,
    new_game,
    new_table,
    renew_dice,
    synced,
)

# Called in the process that stored a version, with the table before (if any) and after.
# Versions that orders answer at once are left out, and then `before` has nobody to move.
Observer = Callable[[Table | None, Table], None]


class Tables:
    def __init__(self, database: Database, content: Content) -> None:
        """`content` is for new games with no set. A stored game keeps its own."""
        self.store = Store(database)
        self.players = PlayerStore(database)
        self.clubs = ClubStore(database)
        # The very object that stored games get, or the engine's caches compare it field by field.
        self.content = Content.from_json(content.to_json())
        self.versions = Versions(self.store)
        # All who ask for a view get the same object, so what is drawn from it can be kept by it.
        self._view = lru_cache(maxsize=1024)(View.of)
        self.orders = OrderBook(self)
        self.seats = Seats(self)
        self.observers: list[Observer] = []
        # Called in one process, once, when the player who is to move has little time left.
        self.warners: list[Callable[[Table], None]] = []

    # Reading

    def content_of(self, set_id: str | None) -> Content:
        """A stored set's, or without one the server's own."""
        return self.content if set_id is None else self.store.set_content(set_id)

    def content_at(self, table: Table) -> Content:
        return self.store.content(table.content_digest)

    def reader(self, game_id: str, token: str | None = None) -> Reader:
        """`token` is one of the table's, or a device's key, with a role after a dot if need be."""
        table = self.versions.table(game_id)
        if token is None:
            return Reader(table)
        if (reader := seating.identify(table, token)) and not self.players.is_revoked(token):
            return reader
        key, _, role = token.partition(".")
        if device := self.players.device(key):
            return seating.identify_player(table, device.player.id, role)
        raise Forbidden("bad-token")

    def view(self, reader: Reader, version: int | None = None) -> View:
        return self._view(self.versions.game(reader.table, version), reader.god)

    def view_during(self, reader: Reader, entry: Entry, events: int | None = None) -> View:
        """The table after so many of the entry's events, or after all that it has been cut to."""
        count = sum([event.visible_to(None) for event in entry.events[:events]])
        return self._view(self.versions.during(reader.table, entry.version, count), reader.god)

    def hands(self, reader: Reader, version: int) -> dict[str, list[str]]:
        """Every god's hand at a version, once the game is over. Real cards are never known."""
        if not reader.table.result:
            return {}
        game = self.versions.game(reader.table, version)
        dealt = [god for god in game.rules.gods if not game.holds_real_cards(god)]
        return {GODS[god]: list(View(game, god).hand) for god in dealt}

    def finished_position(self, reader: Reader, version: int) -> State:
        """A finished game at a version, with dice and decks that nobody has seen."""
        if not reader.table.result:
            raise Conflict("not-over")
        game = self.versions.game(reader.table, version).copy()
        if reader.table.at_table:
            return dealt_afresh(game)
        renew_dice(game)
        game.decks = [game.chance.shuffled(deck) for deck in game.decks]
        game.old_world_deck = View.of(game, None).sample(secrets.randbits(128)).old_world_deck
        return game

    def history(self, reader: Reader, after: int = 0, until: int | None = None) -> list[Entry]:
        table = reader.table
        last = table.version if until is None else min(until, table.version)
        if after >= last:
            return []
        entries = self.versions.entries(table, max(after, 0) + 1, max(last, 0))
        return entries if table.result else [entry.seen_by(reader.god) for entry in entries]

    def standing_moves(self, table: Table) -> list[str]:
        """Everyone's, so not for showing: a move's text can name a hidden card."""
        entries = self.versions.entries(table, 1, table.version)
        return [entry.move for entry in entries if entry.move and not entry.undone]

    def last_move(self, reader: Reader) -> int:
        return self.versions.last_move(reader.table, reader.god) if reader.god else 0

    def undo_offer(self, reader: Reader) -> Undo | None:
        try:
            return self._plan_undo(reader)
        except (Conflict, Forbidden):
            return None

    def chat(self, reader: Reader, after: int = 0) -> list[ChatLine]:
        return self.store.chat(reader.table.id, after)

    # Starting games

    def create(
        self,
        seats: Mapping[str, str],
        options: Mapping[str, Any] | None = None,
        names: Mapping[str, str] | None = None,
        game: State | None = None,
        hints: bool | None = None,
        guided: bool = False,
        practice: bool = False,
        content: Content | None = None,
        name: str = "",
        players: Mapping[str, str] | None = None,
        clock: Clock | None = None,
        club: str | None = None,
    ) -> NewTable:
        """`seats` gives each god "human", "open" or a bot level. `game` is a prepared start.
        `players` has a player's id for any of the "human" gods, and for HOST."""
        if len(seats) < FEWEST_GODS:
            raise Invalid("too-few-gods")
        game = game or new_game(seats, options or {}, content or self.content)
        seated, tokens = seating.seat_players(seats, names or {})
        new = NewTable(new_id(), tokens, host=new_token(), invitation=new_token())
        table = new_table(new.id, game, seated, clock)
        table = replace(table, host_hash=hashed(new.host), invitation_hash=hashed(new.invitation))
        if hints is None:
            hints = sum(seat.human for seat in seated.values()) == 1
        table = replace(table, hints=hints, guided=guided, practice=practice, name=name, club=club)
        for role, player in (players or {}).items():
            table = table.with_player(role, player)
        with self.store.changing(table.id) as change:
            add_game(change, table, game)
        self.announce(None, table)
        return new

    def rematch_of(self, table: Table) -> str | None:
        """Its id, unless there is none or it has been deleted."""
        return table.rematch if table.rematch and self.store.tables([table.rematch]) else None

    def rematch(self, reader: Reader) -> str:
        """The next game of the same players. Their tokens carry over, so nobody needs a link."""
        old = seating.on_screen(reader.table)
        if not (reader.god or reader.is_host):
            raise Forbidden("no-seat")
        if not old.result:
            raise Conflict("not-over")
        if made := self.rematch_of(old):
            return made
        kept = self.content_at(old)
        game = new_game(old.seats, old.options, kept if is_variant(kept) else builtin())
        seats = {god: seating.for_rematch(seat) for god, seat in old.seats.items()}
        table = replace(new_table(new_id(), game, seats, old.clock), hints=old.hints)
        table = replace(table, host_hash=old.host_hash, invitation_hash=old.invitation_hash)
        table = replace(table, name=old.name, host_player=old.host_player, club=old.club)
        if old.club and old.host_hash:  # it was played on from a club's game, and is not its own
            table = replace(table, practice=True)
        closed = replace(old.advanced(), rematch=table.id)
        state = self.store.state(old.id, old.version)
        try:
            with self.store.changing(old.id) as change:
                change.advance(closed, Entry.of(closed, "rematch", god=reader.god), state)
                add_game(change, table, game)
                change.pass_to_rematch(table)
        except Conflict:
            # Most likely another player asked at the same moment.
            return self.rematch(replace(reader, table=self.store.table(old.id)))
        self.announce(None, table)
        return table.id

    # Playing

    def play(self, reader: Reader, version: int, move: str) -> Reader:
        """Makes and stores a human's move. The order of its checks is part of the API."""
        god = self._acting_god(reader, version)
        if reader.table.result:
            raise Forbidden("over")
        if not reader.table.awaits(god):
            raise Forbidden("out-of-turn")
        return replace(reader, table=self.play_for(reader.table, " ".join(move.lower().split())))

    def play_for(self, table: Table, move: str) -> Table:
        """Makes and stores the move of whoever is to move, human or bot."""
        after = self.store_move(table, move)
        self.announce(table, after)
        return after

    def store_move(
        self, table: Table, move: str, orders: Orders | None = None, is_late: bool = False
    ) -> Table:
        """Tells no observer. `orders` are what is left of those that chose the move."""

        def act(game: State) -> None:
            run.answer(game, legal_move(game, move))

        bot = clocks.STAND_IN if is_late else table.bot_to_move
        return self._store_act(table, act, move, table.god_to_move, bot, orders, is_late)

    def catch_up(self, game_id: str) -> None:
        """Plays the orders that are due, if there are any."""
        table = self.reader(game_id).table
        if (after := self.orders.play(table)).version != table.version:
            self._tell(replace(table, to_move=None), after)

    def time_out(self, table: Table, think: Callable[[], str]) -> None:
        """For a table whose deadline has passed. `think` gives the bot's move."""
        deadline = table.deadline
        assert deadline and table.to_move
        move = None if clocks.loses_seat(table, table.to_move) else think()
        # A change of seats meanwhile must not hold it off, but a move, an undo or a pause ends it.
        while table.deadline and abs(table.deadline - deadline) < 0.01:
            try:
                if move:
                    after = self.store_move(table, move, is_late=True)
                else:
                    after = clocks.left_to_bot(table)
                    self.seats.store_change(table, after, "timed-out", table.to_move)
            except Conflict:
                table = self.store.table(table.id)
            else:
                return self.announce(table, after)
        raise Conflict("stale")

    def enact(
        self, table: Table, act: Callable[[State], None], move: str, god: str | None = None
    ) -> Table:
        """Changes the game, runs it to its next decision, and stores that as a move."""
        after = self._store_act(table, act, move, god)
        self.announce(table, after)
        return after

    def _store_act(
        self,
        table: Table,
        act: Callable[[State], None],
        move: str,
        god: str | None,
        bot: str | None = None,
        orders: Orders | None = None,
        is_late: bool = False,
    ) -> Table:
        game = self.versions.game(table).copy()
        try:
            events, changes = record_act(game, act)
        except IllegalMoveError as error:
            raise IllegalMove(error.refusal, game.rules) from error
        after = clocks.after_move(synced(table.advanced(), game), god, bot, is_late)
        entry = Entry.of(
            after, "move", god=god, move=move, bot=bot, events=tuple(events), timed_out=is_late
        )
        if table.at_table and bot:
            earlier = instructions.standing(self.history(Reader(table)))
            if instructions.must_wait([*earlier, entry.seen_by(None)], game):
                after, entry = replace(after, to_move=TABLE), replace(entry, to_move=TABLE)
        state = save(game)
        with self.store.changing(table.id) as change:
            if god and orders:  # first, since the last move of a game deletes all orders
                change.set_orders(table, god, orders)
            change.advance(after, entry, state, changes)
            if after.club and after.result:
                change.record_result(after, dict(zip(GODS, game.vp, strict=True)))
        self.versions.note_move(after, entry, game, changes)
        return after

    def undo(self, reader: Reader, version: int, practice: bool = False) -> Reader:
        """Takes back the reader's last move. `practice` agrees to make it a practice game."""
        god = self._acting_god(reader, version)
        table, undo = reader.table, self._plan_undo(reader)
        if undo.practice and not practice:
            raise Conflict("undo-needs-practice")
        game = self.versions.game(table, undo.move - 1).copy()
        # The guided round goes by its scripted dice.
        if undo.informed and not table.guided:
            renew_dice(game)
        after = replace(synced(table.advanced(), game), practice=table.practice or undo.informed)
        after = clocks.after_undo(after, self._entry_before(table, undo))
        self.store_undo(table, after, game, undo.move, god)
        return replace(reader, table=after)

    def store_undo(
        self, table: Table, after: Table, game: State, first: int, god: str | None
    ) -> None:
        with self.store.changing(table.id) as change:
            change.advance(after, Entry.of(after, "undo", god=god), save(game))
            change.mark_undone(first)
        self.announce(table, after)

    def leave_guide(self, reader: Reader) -> None:
        """Ends the guided round's script, and with it the dice that the script had fixed."""
        table, god = reader.table, seating.seated_god(reader)
        while table.guided:
            game = self.versions.game(table).copy()
            renew_dice(game)
            after = replace(table.advanced(), guided=False)
            try:
                with self.store.changing(table.id) as change:
                    change.advance(after, Entry.of(after, "left-guide", god=god), save(game))
            except Conflict:
                table = self.store.table(table.id)
            else:
                self.announce(table, after)
                return

    def _acting_god(self, reader: Reader, version: int) -> str:
        god = seating.seated_god(reader)
        if version != reader.table.version:
            raise Conflict("stale")
        if reader.table.seats[god].bot:
            raise Forbidden("handed-to-bot")
        return god

    def _plan_undo(self, reader: Reader) -> Undo:
        table, god = reader.table, seating.seated_god(reader)
        if table.seats[god].bot:
            raise Forbidden("handed-to-bot")
        last = self.last_move(reader)
        since = self.versions.entries(table, last, table.version) if last else []
        undo = plan_undo(table, god, since)
        if table.clock:
            clocks.require_in_time(self._entry_before(table, undo))
        return undo

    def _entry_before(self, table: Table, undo: Undo) -> Entry:
        [entry] = self.versions.entries(table, undo.move - 1, undo.move - 1)
        return entry

    # Chat and alerts

    def say(self, reader: Reader, text: str) -> None:
        god = seating.seated_god(reader)
        with self.store.changing(reader.table.id) as change:
            change.add_chat(god, reader.table.seats[god].name, text)

    def subscribe(self, reader: Reader, subscription: Subscription | None) -> None:
        god = seating.seated_god(reader)
        with self.store.changing(reader.table.id) as change:
            change.set_subscription(god, subscription)

    # Observers

    def announce(self, before: Table | None, stored: Table) -> None:
        after = self.orders.play(stored) if before else stored
        if before and after.version != stored.version:
            before = replace(before, to_move=None)
        self._tell(before, after)

    @contextmanager
    def observed_by(self, observer: Observer, warner: Callable[[Table], None]) -> Iterator[None]:
        self.observers.append(observer)
        self.warners.append(warner)
        try:
            yield
        finally:
            self.observers.remove(observer)
            self.warners.remove(warner)

    def _tell(self, before: Table | None, after: Table) -> None:
        for observer in self.observers:
            observer(before, after)
