"""One game between bots: the plan that it follows, playing it, and the record that is kept of it.

A game depends on the plan and its own number, and on nothing else.
"""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Final, Protocol

from citow.analysis.review import SOURCES
from citow.bots import make_bot
from citow.bots.base import RandomBot
from citow.content import Content, builtin
from citow.content.ids import GODS
from citow.content.values import Model
from citow.engine import run
from citow.engine.chance import Chance
from citow.engine.events import Played, Scored
from citow.engine.moves import Move
from citow.engine.rules import Rules
from citow.engine.set_up import set_up, table_rules
from citow.engine.state import State
from citow.engine.view import View

BUILT_IN: Final = "built-in"
START: Final = "start"  # the source of the VP that a house rule gives before the first round
VP_SOURCES: Final = tuple(dict.fromkeys([START, *SOURCES.values()]))
# The keys of content that no game's course depends on.
_WORDING: Final = {"title", "text", "grade", "dial_grade"}


class Player(Protocol):
    def choose(self, view: View) -> Move: ...


@dataclass(frozen=True)
class Plan:
    """Raises SetupError if this makes no table."""

    seats: Mapping[str, str]  # each god's bot
    seed: int
    options: Mapping[str, Any] = field(default_factory=dict)
    content: Content = field(default_factory=builtin)
    think_ms: int | None = None
    iterations: int | None = None
    content_name: str = BUILT_IN

    def __post_init__(self) -> None:
        self.rules()

    @property
    def is_timed(self) -> bool:
        """Whether the clock has a say in the moves, so that no game can be played again."""
        by_the_clock = self.think_ms is not None or self.iterations is None
        return by_the_clock and "hard" in self.seats.values()

    def rules(self) -> Rules:
        return table_rules(self.seats, self.options, self.content)

    def bot(self, god: str, seed: int) -> Player:
        return make_bot(self.seats[god], seed, think_ms=self.think_ms, iterations=self.iterations)

    def changes_from(self, other: "Plan") -> list[str]:
        """What plays differently at this table: the ids of cards and gods, and "board"."""
        return _changed(_in_play(self.rules()), _in_play(other.rules()))

    def changes_out_of_play(self, other: "Plan") -> list[str]:
        """The cards and gods that would play differently at some other table."""
        in_play = self.changes_from(other)
        changed = _changed(_cards_and_gods(self.content), _cards_and_gods(other.content))
        return [part for part in changed if part not in in_play]


def _cards_and_gods(content: Content) -> dict[str, object]:
    return dict([*content.every_card.items(), *content.gods.items()])


def _in_play(rules: Rules) -> dict[str, object]:
    sheets: dict[str, object] = {GODS[god]: rules.sheets[god] for god in rules.gods}
    return {**rules.cards, **sheets, "board": (rules.content.board, *rules.regions)}


def _changed(ours: dict[str, object], theirs: dict[str, object]) -> list[str]:
    return [part for part in ours | theirs if not _play_alike(ours.get(part), theirs.get(part))]


def _play_alike(one: object, other: object) -> bool:
    if isinstance(one, Model) and type(one) is type(other):
        keys = type(one).model_fields.keys() - _WORDING
        return all(_play_alike(getattr(one, key), getattr(other, key)) for key in keys)
    return one == other


@dataclass(frozen=True)
class Record:
    """What is kept of one game."""

    ending: str
    winners: tuple[str, ...]
    rounds: int
    decisions: int
    earned: dict[str, Counter[str]]  # each god's VP by source
    dial: dict[str, int]
    uses: Counter[str]  # Chaos cards played, upgrades held and Old World cards revealed
    acted: frozenset[str]  # the cards whose text came into play

    def vp(self, god: str) -> int:
        return self.earned[god].total()


Records = tuple[Record, ...]  # one game number, as played under each plan


def play_game(plan: Plan, number: int) -> Record:
    rules, seeds = plan.rules(), random.Random(f"{plan.seed}/{number}")
    state = set_up(rules, Chance.seeded(seeds.getrandbits(64)))
    state.acted = set()
    bots = {god: plan.bot(GODS[god], seeds.getrandbits(64)) for god in rules.gods}
    decisions = 0
    while (asked := run.question(state)) is not None:
        bot = bots[asked.god]
        if type(bot) is RandomBot:  # it never looks, and a view costs as much as a move
            run.play(state, bot.random.choice(state.moves))
        else:
            run.play(state, bot.choose(View(state, asked.god)))
        decisions += 1
    return _record(state, decisions)


def _record(state: State, decisions: int) -> Record:
    assert state.result is not None and state.events is not None and state.acted is not None
    uses = Counter(event.card for event in state.events if isinstance(event, Played))
    uses.update(chain(state.old_world_seen, *state.upgrades))
    earned: dict[str, Counter[str]] = {god: Counter() for god in state.rules.god_ids}
    for event in state.events:
        if isinstance(event, Scored) and event.god:
            earned[event.god][SOURCES[event.reason]] += event.amount
    for god in state.rules.gods:
        earned[GODS[god]][START] += state.vp[god] - earned[GODS[god]].total()
    return Record(
        ending=state.result.reason,
        winners=tuple(state.result.winners),
        rounds=state.round,
        decisions=decisions,
        earned=earned,
        dial={GODS[god]: state.dial[god] for god in state.rules.gods},
        uses=uses,
        acted=frozenset(state.acted),
    )
