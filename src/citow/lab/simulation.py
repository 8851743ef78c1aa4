"""Playing a plan's games. A game depends on the plan and its own number, and on nothing else."""

import warnings
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from random import Random

from citow.bots import make_bot
from citow.engine import flow
from citow.engine.chance import Chance
from citow.engine.view import View
from citow.lab.plan import Plan


@dataclass(frozen=True)
class Record:
    """What is kept of one game."""

    ending: str
    winners: tuple[str, ...]
    rounds: int
    decisions: int
    uses: Counter[str]  # Chaos cards played, upgrades taken and Old World cards revealed
    acted: frozenset[str]  # the cards whose text came into play


def play_game(plan: Plan, number: int) -> Record:
    rules, seeds = plan.rules(), Random(f"{plan.seed}/{number}")
    state = flow.set_up(rules, Chance.seeded(seeds.getrandbits(64)))
    state.acted = set()
    bots = {
        god: make_bot(
            plan.seats[name],
            seeds.getrandbits(64),
            think_ms=plan.think_ms,
            iterations=plan.iterations,
        )
        for god, name in zip(rules.gods, rules.god_ids, strict=True)
    }
    decisions = 0
    while (asked := flow.question(state)) is not None:
        flow.play(state, bots[asked.god].choose(View(state, asked.god)))
        decisions += 1

    assert state.result is not None and state.events is not None
    uses = Counter(event.cards[0] for event in state.events if event.kind in ("play", "upgrade"))
    uses.update(state.old_world_seen)
    ending, winners = state.result.reason, tuple(state.result.winners)
    return Record(ending, winners, state.round, decisions, uses, frozenset(state.acted))


def play_games(plan: Plan, games: int, jobs: int = 1) -> Generator[Record, None, None]:
    """In order, each as soon as it is ready. Closing the generator stops the rest."""
    from joblib import Parallel, delayed  # slow to load, and every command imports this module

    parallel = Parallel(n_jobs=min(jobs, games), return_as="generator")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*You could benefit from adjusting the input task")
        yield from parallel(delayed(play_game)(plan, number) for number in range(games))
