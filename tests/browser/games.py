"""Games played up to the moment that a test is about."""

import random

from citow import Game
from citow.content.ids import GODS
from citow.game import state_of
from tests.games import play_recorded, view_of

THREE = GODS[:3]


def positions(gods=THREE, seeds=range(200), **options):
    """Every decision of one random game after another."""
    for seed in seeds:
        game, chance = Game.new(gods, seed=seed, **options), random.Random(seed)
        while game.result is None:
            yield game
            play_recorded(game, chance.choice(game.legal_moves()))


def game_where(is_wanted, gods=THREE, **options):
    for game in positions(gods, **options):
        if is_wanted(view_of(game, game.to_move)):
            return game
    raise AssertionError("no random game came to such a decision")


def first_turn(gods=THREE):
    """Khorne, with full power, on an empty map."""
    return game_where(lambda view: view.prompt.kind == "turn", gods)


def humans(tables, game, **more):
    return tables.create(dict.fromkeys(game.gods, "human"), game=state_of(game), **more)


def solo(tables, game):
    """Whoever is to move, against bots."""
    return tables.create(
        dict.fromkeys(game.gods, "random") | {game.to_move: "human"}, game=state_of(game)
    )


def play_on(tables, table, until=lambda standing: False):
    """Stores random moves at a table of humans, to the end of the game at most."""
    chance = random.Random(0)
    standing = tables.reader(table.id).table
    while not (standing.result or until(standing)):
        view = tables.view(tables.reader(table.id, table.tokens[standing.to_move]))
        standing = tables.play_for(standing, str(chance.choice(view.moves)))
    return standing


def moves_made(tables, table, god):
    history = tables.history(tables.reader(table.id, table.tokens[god]))
    return [entry.move for entry in history if entry.kind == "move" and entry.god == god]
