"""Playing one game. It depends on the plan and its own number, and on nothing else."""

import random
from collections import Counter
from dataclasses import dataclass

from citow.bots import Bot, make_bot
from citow.bots.base import RandomBot
from citow.content.ids import GODS
from citow.engine import flow
from citow.engine.chance import Chance
from citow.engine.state import State
from citow.engine.view import View
from citow.lab.own_bots import OwnBot, is_own
from citow.lab.plan import Plan


@dataclass(frozen=True)
class Record:
    """What is kept of one game."""

    ending: str
    winners: tuple[str, ...]
    rounds: int
    decisions: int
    vp: dict[str, int]
    dial: dict[str, int]
    uses: Counter[str]  # Chaos cards played, upgrades taken and Old World cards revealed
    acted: frozenset[str]  # the cards whose text came into play


def play_game(plan: Plan, number: int) -> Record:
    """Raises LabError if a user's bot fails."""
    rules, seeds = plan.rules(), random.Random(f"{plan.seed}/{number}")
    state = flow.set_up(rules, Chance.seeded(seeds.getrandbits(64)))
    state.acted = set()
    bot_seeds = {god: seeds.getrandbits(64) for god in rules.gods}
    if plan.own_bots:
        # For a bot that takes no seed. Not enough on a cluster, where Dask draws from it too.
        random.seed(seeds.getrandbits(64))
    bots = {god: _bot(plan, plan.seats[GODS[god]], seed) for god, seed in bot_seeds.items()}
    decisions = 0
    while (asked := flow.question(state)) is not None:
        bot = bots[asked.god]
        if type(bot) is RandomBot:  # it never looks, and a view costs as much as a move
            flow.play(state, bot.random.choice(state.moves))
        else:
            flow.play(state, bot.choose(View(state, asked.god)))
        decisions += 1
    return _record(state, decisions)


def _bot(plan: Plan, name: str, seed: int) -> Bot | OwnBot:
    if is_own(name):
        return OwnBot(name, plan.folder, seed)
    return make_bot(name, seed, think_ms=plan.think_ms, iterations=plan.iterations)


def _record(state: State, decisions: int) -> Record:
    assert state.result is not None and state.events is not None and state.acted is not None
    uses = Counter(event.cards[0] for event in state.events if event.kind in ("play", "upgrade"))
    uses.update(state.old_world_seen)
    return Record(
        ending=state.result.reason,
        winners=tuple(state.result.winners),
        rounds=state.round,
        decisions=decisions,
        vp={GODS[god]: state.vp[god] for god in state.rules.gods},
        dial={GODS[god]: state.dial[god] for god in state.rules.gods},
        uses=uses,
        acted=frozenset(state.acted),
    )
