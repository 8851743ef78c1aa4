"""The whole position. Lists hold only unchanging values, so a copy is a few shallow copies."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple

from citow.engine.chance import Chance
from citow.engine.constants import (
    ALL_REGIONS,
    ALL_TOKENS,
    EVERYWHERE,
    GOD_COUNT,
    NOBODY,
    NOWHERE,
    REGION_COUNT,
    God,
    Region,
    Regions,
)
from citow.engine.effect import Effect
from citow.engine.events import Event, LeftToTheTable, Modified, Quantity
from citow.engine.figures import Captive, Figure
from citow.engine.hooks import BY_NAME, NO_EFFECTS, EffectIndex, Hook
from citow.engine.moves import Move
from citow.engine.rules import Rules

if TYPE_CHECKING:
    from citow.engine.steps import Step

# Counts of what has happened lately, by (fact, god, region). A card's id can be a fact too.
Tally = dict[tuple[str, God, Region], int]
KILLS: Final = "kills"
PLACED: Final = "placed"  # corruption tokens
PLACED_IN_STEP: Final = "placed-in-step"  # those of the corruption step alone
DOMINATED: Final = "dominated"
COUNTER: Final = "counter"

_NONE: Final[tuple[Effect, ...]] = ()


def count_up(tally: Tally, fact: str, god: God, region: Region, amount: int = 1) -> None:
    tally[fact, god, region] = tally.get((fact, god, region), 0) + amount


class Result(NamedTuple):
    reason: str  # dial, vp, ruin or old-world (E6)
    winners: list[str]


class Battle:
    """The battle being fought. Lists by god end with a place for NOBODY."""

    def __init__(self, region: Region, fighters: tuple[Figure, ...]) -> None:
        self.region = region
        self.fighters = fighters  # as they stood when it began
        self.rolled = [0] * (NOBODY + 1)
        self.hits = [0] * (NOBODY + 1)
        self.fours = [0] * (NOBODY + 1)  # how many of the hits were rolled as a 4
        self.parting: dict[tuple[God, God], int] = {}  # hits from deaths, by dealer and killer
        self.kills: tuple[tuple[God, Figure], ...] = ()

    def copy(self) -> Battle:
        twin = Battle(self.region, self.fighters)
        twin.rolled, twin.hits, twin.fours = self.rolled[:], self.hits[:], self.fours[:]
        twin.parting, twin.kills = self.parting.copy(), self.kills
        return twin


class State:
    rules: Rules
    chance: Chance
    round: int
    phase: str
    corruption_step: bool
    result: Result | None
    _stack: list[Step]  # the work still to do, next step last; private to the engine
    moves: tuple[Move, ...]  # the legal answers to the question on top of the stack

    # By god.
    vp: list[int]
    power: list[int]
    dial: list[int]
    counters: list[int]
    peasants: list[int]
    reserve: list[tuple[int, ...]]  # by kind
    hands: list[tuple[str, ...]]  # sorted
    decks: list[tuple[str, ...]]  # top first
    discards: list[tuple[str, ...]]
    stored: list[tuple[str, ...]]  # Chaos cards set aside by the god's sheet
    upgrades: list[tuple[str, ...]]
    # A bit for each god that holds real cards. Its hand and deck have the right sizes, and between
    # them the right cards, but which card is in which is only a placeholder.
    held: int

    # By region.
    figures: list[tuple[Figure, ...]]
    tokens: list[tuple[int, ...]]  # by token
    corruption: list[tuple[int, ...]]  # by god
    spaces: list[tuple[str, ...]]  # the card in each space, or ""
    ruins: list[int]  # the number of its ruination card, or 0
    unscored: tuple[Region, ...]  # ruined this round
    captives: tuple[Captive, ...]

    track: tuple[str, ...]  # the card in each of the two slots, or ""
    old_world_deck: tuple[str, ...]
    old_world_seen: tuple[str, ...]

    this_round: Tally
    this_phase: Tally
    battle: Battle | None

    # The effects in force, kept up to date by `spaces.refresh` and `refresh_global_effects`.
    local_effects: list[EffectIndex]  # of each region's Chaos cards
    global_effects: EffectIndex  # of dial conditions, upgrades and the Old World track

    # Kept only where somebody is listening, and never copied.
    events: list[Event] | None
    acted: set[str] | None
    boards: list[State] | None  # a copy after each event that everybody may see

    def __init__(self, rules: Rules, chance: Chance, like: State | None = None) -> None:
        """A bare table with all figures in reserve, or a copy of `like`."""
        self.rules, self.chance = rules, chance
        self.events = self.acted = self.boards = None
        if like is None:
            self._clear()
        else:
            self._copy_from(like)

    def _clear(self) -> None:
        regions = len(ALL_REGIONS)
        self.round, self.phase, self.corruption_step = 0, "old-world", False
        self.result, self._stack, self.moves, self.battle = None, [], (), None
        self.vp, self.power, self.dial = [0] * GOD_COUNT, [0] * GOD_COUNT, [0] * GOD_COUNT
        self.counters, self.peasants = [0] * GOD_COUNT, [0] * GOD_COUNT
        self.reserve = [tuple(one.count for one in kinds) for kinds in self.rules.followers]
        self.hands, self.decks, self.discards = [()] * GOD_COUNT, [()] * GOD_COUNT, [()] * GOD_COUNT
        self.stored, self.upgrades = [()] * GOD_COUNT, [()] * GOD_COUNT
        self.held = 0
        self.figures, self.spaces = [()] * regions, [("", "", "")] * regions
        self.tokens = [(0,) * len(ALL_TOKENS)] * regions
        self.corruption = [(0,) * GOD_COUNT] * regions
        self.ruins, self.unscored, self.captives = [0] * regions, (), ()
        self.track, self.old_world_deck, self.old_world_seen = ("", ""), (), ()
        self.this_round, self.this_phase = {}, {}
        self.local_effects = [NO_EFFECTS] * regions
        self.refresh_global_effects()

    def _copy_from(self, like: State) -> None:
        self.round, self.phase, self.corruption_step = like.round, like.phase, like.corruption_step
        self.result, self._stack, self.moves = like.result, like._stack[:], like.moves
        self.battle = None if like.battle is None else like.battle.copy()
        self.vp, self.power, self.dial = like.vp[:], like.power[:], like.dial[:]
        self.counters, self.peasants = like.counters[:], like.peasants[:]
        self.reserve, self.held = like.reserve[:], like.held
        self.hands, self.decks, self.discards = like.hands[:], like.decks[:], like.discards[:]
        self.stored, self.upgrades = like.stored[:], like.upgrades[:]
        self.figures, self.spaces = like.figures[:], like.spaces[:]
        self.tokens, self.corruption = like.tokens[:], like.corruption[:]
        self.ruins, self.unscored, self.captives = like.ruins[:], like.unscored, like.captives
        self.track, self.old_world_deck = like.track, like.old_world_deck
        self.old_world_seen = like.old_world_seen
        self.this_round, self.this_phase = like.this_round.copy(), like.this_phase.copy()
        self.local_effects, self.global_effects = like.local_effects[:], like.global_effects

    def copy(self) -> State:
        return State(self.rules, self.chance.copy(), self)

    def holds_real_cards(self, god: God) -> bool:
        return self.held >> god & 1 == 1

    def push(self, step: Step) -> None:
        """Do this next."""
        self._stack.append(step)

    def push_all(self, steps: list[Step]) -> None:
        """Do these next, in this order. The list is used up."""
        steps.reverse()
        self._stack.extend(steps)

    def pushed_by(self, act: Callable[[], None]) -> list[Step]:
        """Does something, and hands over the steps that it leaves instead of keeping them."""
        depth = len(self._stack)
        act()
        steps = self._stack[depth:]
        del self._stack[depth:]
        steps.reverse()
        return steps

    def refresh_global_effects(self) -> None:
        """To be called when the upgrades or the Old World track change."""
        effects = [*self.rules.counter_rules, *self.rules.second_counter_rules]
        for cards in (*self.upgrades, self.track):
            for card in cards:
                if card:
                    effects.extend(self.rules.effects(card))
        self.global_effects = EffectIndex(effects)

    def using(self, hook: Hook, region: Region = NOWHERE) -> tuple[Effect, ...]:
        """The effects that use a hook: Chaos cards, then upgrades, then Old World cards (C0)."""
        found = self.global_effects.effects[hook] if self.global_effects.used >> hook & 1 else _NONE
        if region != NOWHERE and self.local_effects[region].used >> hook & 1:
            return self.local_effects[region].effects[hook] + found
        return found

    def effects(self, hook: str, region: Region = NOWHERE) -> tuple[Effect, ...]:
        """The same by the hook's name."""
        return self.using(BY_NAME[hook], region)

    def is_upgraded(self, figure: Figure) -> bool:
        """Whether any upgrade in play is about this kind of figure."""
        return self.global_effects.upgraded & figure.follower != 0

    def in_force(self, hook: Hook) -> Regions:
        """Where some effect uses a hook."""
        return self.any_in_force(1 << hook)

    def any_in_force(self, bits: int) -> Regions:
        """The same for several hooks, given a bit for each."""
        if self.global_effects.used & bits:
            return EVERYWHERE
        regions = 0
        if self.rules.chaos_hooks & bits:
            for region in range(REGION_COUNT):
                if self.local_effects[region].used & bits:
                    regions |= 1 << region
        return regions

    def credit(self, card: str) -> None:
        """Note that a card made a difference."""
        if self.acted is not None and card:
            self.acted.add(card)

    def emit(self, event: Event) -> None:
        """The commonest events are not even built unless `events` is being kept."""
        if self.events is not None:
            self.events.append(event)
            self.credit(event.source or "")
            if self.boards is not None and event.visible_to(None):
                self.boards.append(self.copy())

    def note_if_by_hand(self, card: str) -> None:
        """To be called as a card comes into play."""
        if card in self.rules.by_hand:
            self.emit(LeftToTheTable(card))

    def modifier(
        self, effect: Effect, number: Quantity, god: God, region: Region, amount: int
    ) -> int:
        """Pass on what an effect adds to a number, and say so if it is anything."""
        if amount:
            self.emit(Modified(god, number, amount, region, effect.card))
        return amount
