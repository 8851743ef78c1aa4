"""What tests may know of a `Game` and its users may not."""

from citow.content import builtin
from citow.content.ids import GODS
from citow.engine import run
from citow.engine.save import load, save
from citow.engine.save.events import event_from
from citow.engine.set_up import table_rules
from citow.engine.view import View
from citow.formats.moves import legal_move
from citow.game import Game, state_of


def view_of(game, god):
    return View.of(state_of(game), god)


def content_of(game):
    return state_of(game).rules.content


def play_recorded(game, move):
    state = state_of(game)
    legal, state.events = legal_move(state, move), []
    run.play(state, legal)


def events_of(game):
    """What the set-up, or the last move if recorded, caused, secrets included."""
    return tuple(state_of(game).events or ())


def snapshot(game):
    return save(state_of(game))


def restore(data, content):
    return Game(load(data, content))


def stored_event(kind, god=None, region=None, origin=None, figure=None, **more):
    """From its stored form, at a table of all the gods."""
    data = {"kind": kind, "god": god, "region": region, "origin": origin, "figure": figure, **more}
    return event_from(data, table_rules(GODS, {}, builtin()))
