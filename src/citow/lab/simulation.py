"""Playing games in batches. Each depends on the plan and its own number, and on nothing else."""

import random
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Final, Protocol, TypeVar

from citow.bots import Bot, make_bot
from citow.bots.base import RandomBot
from citow.content import Content
from citow.content.ids import GODS
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.events import Played, Upgraded
from citow.engine.set_up import set_up
from citow.engine.state import State
from citow.engine.view import View
from citow.lab.errors import LabError
from citow.lab.plan import OwnBot, Plan, is_own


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
    state = set_up(rules, Chance.seeded(seeds.getrandbits(64)))
    state.acted = set()
    bot_seeds = {god: seeds.getrandbits(64) for god in rules.gods}
    if plan.own_bots:
        # For a bot that takes no seed. Not enough on a cluster, where Dask draws from it too.
        random.seed(seeds.getrandbits(64))
    bots = {god: _bot(plan, plan.seats[GODS[god]], seed) for god, seed in bot_seeds.items()}
    decisions = 0
    while (asked := run.question(state)) is not None:
        bot = bots[asked.god]
        if type(bot) is RandomBot:  # it never looks, and a view costs as much as a move
            run.play(state, bot.random.choice(state.moves))
        else:
            run.play(state, bot.choose(View(state, asked.god)))
        decisions += 1
    return _record(state, decisions)


def _bot(plan: Plan, name: str, seed: int) -> Bot | OwnBot:
    if is_own(name):
        return OwnBot(name, plan.folder, seed)
    return make_bot(name, seed, think_ms=plan.think_ms, iterations=plan.iterations)


def _record(state: State, decisions: int) -> Record:
    assert state.result is not None and state.events is not None and state.acted is not None
    uses = Counter(event.card for event in state.events if isinstance(event, Played | Upgraded))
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


# Long enough to outweigh the sending, and short enough that Ctrl-C loses little.
BATCH_SECONDS: Final = 0.5
LARGEST_BATCH: Final = 200
# Enough waiting work that one long game does not leave the other workers idle.
BATCHES_PER_WORKER: Final = 4

# A worker's threads take turns: users' bots need not be thread-safe, and a timed one needs a core.
_PLAYING: Final = threading.Lock()

T = TypeVar("T")
Deal = tuple[Record, ...]  # one game number, as played under each plan


@dataclass(frozen=True)
class Batch:
    deals: list[Deal]
    seconds: float
    failure: str | None = None  # what stopped it short


class Workers(Protocol):
    def count(self) -> int:
        """How many there are now; 0 if the caller does the work itself."""

    def start(self, work: Callable[[], T]) -> Callable[[], T]:
        """Returns a function that waits for the result."""


def play_games(plans: Sequence[Plan], games: int, workers: Workers) -> Iterator[Deal]:
    """In order, and with only a few batches under way, however many games there are."""
    waiting: deque[Callable[[], Batch]] = deque()
    dealt, size = 0, 1
    while dealt < games or waiting:
        room = max(1, workers.count() * BATCHES_PER_WORKER)
        while dealt < games and len(waiting) < room:
            share = max(1, min(size, (games - dealt) // room))
            waiting.append(workers.start(partial(_play, plans, range(dealt, dealt + share))))
            dealt += share
        batch = waiting.popleft()()
        yield from batch.deals
        if batch.failure:
            raise LabError(batch.failure)
        if workers.count():
            fitting = len(batch.deals) * BATCH_SECONDS / max(batch.seconds, 0.001)
            size = min(int(fitting), LARGEST_BATCH)


def _play(plans: Sequence[Plan], numbers: range) -> Batch:
    # Rules are cached by content, and a copy from a pickle would be compared anew for each game.
    plans = [replace(plan, content=Content.from_json(plan.content.to_json())) for plan in plans]
    deals: list[Deal] = []
    with _PLAYING:
        began = time.perf_counter()
        for number in numbers:
            try:
                deals.append(tuple(play_game(plan, number) for plan in plans))
            except LabError as error:
                return Batch(deals, 0, f"Game {number + 1} of seed {plans[0].seed}: {error}")
        return Batch(deals, time.perf_counter() - began)
