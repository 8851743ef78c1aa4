"""A game played straight on the service."""

import random
from contextlib import contextmanager

import pytest

from citow import Game
from citow.game import state_of
from citow.server.errors import TableError
from citow.server.model import Reader
from tests.servers import HUMANS


@contextmanager
def refused(key):
    with pytest.raises(TableError) as caught:
        yield caught
    assert caught.value.key == key, caught.value


class Sitting:
    def __init__(self, tables, seats=HUMANS, seed=1, clock=None):
        """It starts at the first summoning turn, which is Khorne's."""
        game = Game.new(seats, seed=seed, content=tables.content)
        while game.view(None)["phase"] != "summoning":
            game.play(game.legal_moves()[0])
        new = tables.create(seats, game=game and state_of(game), clock=clock)
        self.tables = tables
        self.id = new.id
        self.tokens = new.tokens | {"host": new.host, "invitation": new.invitation}
        self.random = random.Random(seed)

    @property
    def table(self):
        return self.reader().table

    def reader(self, who=None):
        return self.tables.reader(self.id, self.tokens[who] if who else None)

    def view(self, god=None):
        return self.tables.view(Reader(self.table, god)).to_dict()

    def history(self, who=None):
        return self.tables.history(self.reader(who))

    def play(self, start=""):
        """Whoever is to move, human or bot, makes a move whose text starts so."""
        table = self.table
        moves = [move for move in self.view(table.to_move)["moves"] if move.startswith(start)]
        return self.tables.play_for(table, self.random.choice(moves))

    def finish(self):
        while not self.table.result:
            self.play("pass" if "pass" in self.view(self.table.to_move)["moves"] else "")
        return self

    def undo(self, god, practice=False):
        return self.tables.undo(self.reader(god), self.table.version, practice)
