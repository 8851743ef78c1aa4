"""The regions' forecasts summed up as each god's features, which `weights` names."""

import math
from functools import lru_cache
from typing import Final

from citow.bots.forecast import Forecast, Share
from citow.bots.weights import UPGRADE_HOOKS, UPGRADE_KINDS
from citow.engine.names import GOD_COUNT, RUINATION_CARDS, WINNING_VP, God
from citow.engine.phases.draw import full_power
from citow.engine.rules import Rules
from citow.engine.state import State

# The chance that a god with the power to close a small gap does close it.
FOLLOW_THROUGH: Final = 0.55
# What each dial step still to go leaves of `dial_race`.
DIAL_DISTANCE: Final = 0.8
COUNTERS_PER_POWER: Final = 0.12
VP_PER_COUNTER: Final = 3.0


def _chance(lead: float) -> float:
    """From 0 to 1, and even at a lead of 0."""
    return 1.0 / (1.0 + math.exp(min(30.0, -lead)))


def rounds_to_come(state: State) -> int:
    """After the one that is forecast, which at the close of a round is the next."""
    return max(0, len(state.old_world_deck) - (1 if state.phase == "end" else 0))


class Dial:
    """What the content says of each step of one god's dial."""

    def __init__(self, rules: Rules, god: God) -> None:
        steps = rules.sheets[god].dial
        self.victory: Final = len(steps) - 1
        self.vp: Final = [step.amount if step.reward == "vp" else 0 for step in steps] + [0, 0]
        self.upgrades: Final = [int(step.reward == "upgrade") for step in steps] + [0, 0]

    def race(self, step: int, rounds: int) -> float:
        left = max(0, self.victory - step)
        return math.pow(DIAL_DISTANCE, left) if left <= 2 * rounds else 0.0


@lru_cache(maxsize=64)
def _dials(rules: Rules) -> list[Dial]:
    return [Dial(rules, god) for god in range(GOD_COUNT)]


@lru_cache(maxsize=1024)
def _upgrades_worth(rules: Rules, upgrades: tuple[str, ...]) -> float:
    worth = 0.0
    for card in upgrades:
        best = 1.0
        for hook, effects in rules.by_hook(list(rules.effects(card))).items():
            best = max(best, UPGRADE_HOOKS.get(hook, 1.0) * UPGRADE_KINDS[effects[0].kind])
        worth += best
    return worth


class Outlook:
    """One god's expectations over the whole board."""

    def __init__(self, state: State, god: God, dial: Dial) -> None:
        self.god: Final = god
        self.dial: Final = dial
        before_the_draw = state.phase == "end" or state.phase == "old-world"
        self.power: Final = full_power(state, god) if before_the_draw else state.power[god]
        self.vp = float(state.vp[god])
        self.counters = float(state.counters[god])
        self.no_counter = 0.0 if state.counters[god] else 1.0
        self.cards = float(len(state.hands[god]) + 2 * len(state.stored[god]))
        self.peasants = float(state.peasants[god])
        self.claims = 0.0
        self.holdings = 0.0
        self.army = 0.0
        self.stranded = 0.0
        self.exposure = 0.0
        self.second_step = 0.0
        self.dial_victory = 0.0

    def add(self, share: Share, forecast: Forecast) -> None:
        self.vp += share.vp
        self.claims += share.claim
        self.cards += share.cards
        self.peasants += share.peasants
        standing = 1.0 - forecast.ruin_chance
        self.army += share.army * standing
        self.stranded += share.army * forecast.ruin_chance

        held = share.domination_chance * forecast.pay
        if share.foothold:
            near = (forecast.pay - held) * share.foothold * share.foothold * FOLLOW_THROUGH
            self.holdings += (held + near) * standing
            if self.power and share.domination_gap <= self.power:
                self.vp += near

        counter = share.counter_chance
        self.counters += share.counters
        if share.counter_gap <= self.power and self.power:
            hope = (1.0 - counter) * FOLLOW_THROUGH / max(1.0, share.counter_gap) ** 1.5
            self.counters += hope
            counter += hope
        self.no_counter *= 1.0 - counter

        if not share.guarded:
            self.exposure += held / (1.0 - min(0.0, share.domination_gap))
            self.exposure += VP_PER_COUNTER * share.counter_chance

    def turn_dial(self, step: int, rivals_counters: float, doubt: float) -> None:
        """E5."""
        first = 1.0 - self.no_counter
        lead = self.counters + COUNTERS_PER_POWER * self.power - rivals_counters
        self.second_step = first * _chance((lead - 0.5) / doubt)
        self.vp += first * self.dial.vp[step + 1] + self.second_step * self.dial.vp[step + 2]
        left = self.dial.victory - step
        self.dial_victory = first if left == 1 else self.second_step if left == 2 else 0.0

    def features(self, state: State, vp_victory: float, future: float, peril: float) -> list[float]:
        god, dial, rounds = self.god, self.dial, rounds_to_come(state)
        step, first, second = state.dial[god], 1.0 - self.no_counter, self.second_step
        race = (1.0 - first) * dial.race(step, rounds)
        race += (first - second) * dial.race(step + 1, rounds) + second * dial.race(
            step + 2, rounds
        )
        upgrades = first * dial.upgrades[step + 1] + second * dial.upgrades[step + 2]
        if state.upgrades[god]:
            upgrades += _upgrades_worth(state.rules, state.upgrades[god])
        draw = state.rules.sheets[god].draw
        # A god that refills its hand loses next to nothing by playing a card.
        hand = draw.cards + max(0.0, self.cards) * (0.2 if draw.refill else 1.0)
        way = (self.vp + 0.7 * future * self.claims) / WINNING_VP
        return [
            self.vp,
            way * way,
            vp_victory,
            step + first + second,
            race,
            self.dial_victory,
            float(self.power),
            self.exposure * peril,
            future * self.claims,
            future * self.holdings,
            future * self.counters,
            future * self.army,
            future * self.stranded,
            future * math.sqrt(hand),
            future * upgrades,
            future * self.peasants,
        ]


def features(state: State, forecasts: list[Forecast]) -> list[list[float]]:
    """For each god in play, in god order."""
    gods, dials = state.rules.gods, _dials(state.rules)
    outlooks = [Outlook(state, god, dials[god]) for god in gods]
    ruins = 0.0
    for forecast in forecasts:
        ruins += forecast.ruin_chance
        for share in forecast.shares:
            outlooks[gods.index(share.god)].add(share, forecast)

    power = sum([one.power for one in outlooks])
    doubt = 0.35 + 0.02 * power
    counters = [one.counters + COUNTERS_PER_POWER * one.power for one in outlooks]
    no_dial_victory = 1.0
    for outlook, rivals in zip(outlooks, _best_of_the_rest(counters), strict=True):
        outlook.turn_dial(state.dial[outlook.god], rivals, doubt)
        no_dial_victory *= 1.0 - outlook.dial_victory

    vp = [one.vp for one in outlooks]
    spread = 1.0 + 0.1 * power
    by_ruin = min(1.0, max(0.0, ruins - (RUINATION_CARDS - 1)))
    on_points = max(by_ruin, _chance((max(vp) - WINNING_VP + 0.5) / spread))
    # Never quite none, so that hope of ending the game does not make a god careless.
    future = 1.0 - 0.7 * (1.0 - no_dial_victory * (1.0 - on_points))
    if not rounds_to_come(state):
        future = 0.0
    return [
        outlook.features(
            state,
            no_dial_victory * on_points * _chance((outlook.vp - rivals) / (2 * spread)),
            future,
            min(1.0, (power - outlook.power) / 8),
        )
        for outlook, rivals in zip(outlooks, _best_of_the_rest(vp), strict=True)
    ]


def _best_of_the_rest(values: list[float]) -> list[float]:
    ranked = sorted(values)
    return [ranked[-2] if value == ranked[-1] else ranked[-1] for value in values]
