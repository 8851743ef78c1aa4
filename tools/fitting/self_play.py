"""Quick games between bots of varied taste, who now and then try something else."""

from collections.abc import Iterator
from random import Random

from citow.bots.evaluation import Evaluator
from citow.bots.instinct import likely_answer
from citow.bots.normal import NormalBot
from citow.bots.playout import Playout
from citow.bots.weights import default_weights
from citow.content import builtin
from citow.content.ids import BASE_GODS, GODS
from citow.engine import flow
from citow.engine.chance import Chance
from citow.engine.dials import ChooseUpgrade
from citow.engine.hits import AssignHits
from citow.engine.phases.summoning import Turn
from citow.engine.state import State
from citow.engine.view import View
from citow.game import table_rules

# Games take these tables in turn.
TABLES = [
    (BASE_GODS, "base"),
    (GODS, "base"),
    (BASE_GODS, "base"),
    (GODS, "morrslieb"),
    (BASE_GODS, "base"),
]
HUNCHES = 8
TASTE = 0.2  # each game scales each god's weights by about this much
STRAY_TURNS = 0.03
STRAY_UPGRADES = 0.6


def set_up(number: int) -> State:
    gods, cards = TABLES[number % len(TABLES)]
    rules = table_rules(gods, {"cards": cards}, builtin())
    return flow.set_up(rules, Chance(f"fitting-{number}"), record=False)


def play_series(first: int, games: int) -> dict[int, list[str]]:
    """Each game's moves, by its number. The bots keep their hunches through a series."""
    playout = Playout(Evaluator(), HUNCHES)
    return {number: list(_play(number, playout)) for number in range(first, first + games)}


def _play(number: int, playout: Playout) -> Iterator[str]:
    random, state = Random(number), set_up(number)
    taste = [[one * random.lognormvariate(0, TASTE) for one in row] for row in default_weights()]
    playout.evaluator = Evaluator(taste)
    playout.forget()
    normal = NormalBot(number, playout.evaluator)
    while (asked := flow.question(state)) is not None:
        stray = {Turn: STRAY_TURNS, ChooseUpgrade: STRAY_UPGRADES}.get(type(asked), 0.0)
        if random.random() < stray:
            move = random.choice(state.moves)
        elif isinstance(asked, Turn):
            move = playout.take_turn(state, asked).move
        elif isinstance(asked, AssignHits):
            move = likely_answer(state, asked.god, list(state.moves))
        else:
            move = normal.choose(View(state, asked.god))
        yield move.text
        flow.play(state, move)
