"""One simulated game: the plan that it follows, playing it, and the record that is kept of it.

A game depends on the plan and its own number, and on nothing else.
"""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from citow.bots import LEVELS, Bot, make_bot
from citow.bots.base import RandomBot
from citow.content import Content, builtin
from citow.content.ids import GODS
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.errors import SetupError
from citow.engine.events import Played, Upgraded
from citow.engine.rules import Rules
from citow.engine.set_up import set_up, table_rules
from citow.engine.state import State
from citow.engine.view import View
from citow.lab.own_bots import OwnBot, is_own

BUILT_IN: Final = "built-in"
UNPAIRED: Final = (
    "A hard bot that thinks against the clock plays a pair's two games differently, whatever the "
    "content. Give --iterations without --think-ms for pairs that go alike."
)
NO_DIFFERENCE: Final = (
    "The two contents differ in nothing that is in play. If the change is to another god, card "
    "set or Old World deck, bring that in with --seat or --option."
)


@dataclass(frozen=True)
class Plan:
    """Raises SetupError if this makes no game."""

    seats: Mapping[str, str]  # each god's bot: a level, or `module:Class`
    seed: int
    options: Mapping[str, Any] = field(default_factory=dict)
    content: Content = field(default_factory=builtin)
    think_ms: int | None = None
    iterations: int | None = None
    content_name: str = BUILT_IN
    folder: Path = field(default_factory=Path.cwd)  # where users' bots are looked for first

    def __post_init__(self) -> None:
        self.rules()
        for bot in self.seats.values():
            if bot not in LEVELS and not is_own(bot):
                raise SetupError(
                    f"There is no bot {bot!r}. Choose from {', '.join(LEVELS)}, "
                    "or name your own as my_module:MyBot."
                )

    @property
    def own_bots(self) -> list[str]:
        return [bot for bot in self.seats.values() if is_own(bot)]

    @property
    def is_timed(self) -> bool:
        """Whether the clock has a say in the moves, so that no game can be played again."""
        by_the_clock = self.think_ms is not None or self.iterations is None
        return by_the_clock and "hard" in self.seats.values()

    def in_play(self) -> list[object]:
        """The parts of the content that this table uses."""
        rules = self.rules()
        sheets = [rules.sheets[god] for god in rules.gods]
        return [self.content.board, rules.regions, sheets, rules.cards]

    def rules(self) -> Rules:
        return table_rules(self.seats, self.options, self.content)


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


Records = tuple[Record, ...]  # one game number, as played under each plan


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
