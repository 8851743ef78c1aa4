"""How good a position is for one god: the regions' forecasts as features, weighted."""

import math
from functools import lru_cache
from typing import Final

from citow.bots import weights
from citow.bots.forecast import KEPT_CARD, Forecast, Forecaster, Share
from citow.content.ids import GODS
from citow.engine.constants import RUINATION_CARDS, God
from citow.engine.hooks import BY_NAME, EffectIndex
from citow.engine.phases.draw import full_power
from citow.engine.rules import Rules
from citow.engine.state import State


class DialPlace:
    """Where a dial may stand when the round ends, and what the steps there bring."""

    def __init__(self, rules: Rules, god: God, start: int, turns: int, rounds: int) -> None:
        dial = rules.sheets[god].dial
        steps = dial[start + 1 : start + turns + 1]
        left = max(0, len(dial) - 1 - start - turns)
        self.vp: Final = float(sum([step.amount for step in steps if step.reward == "vp"]))
        self.upgrades: Final = float(len([step for step in steps if step.reward == "upgrade"]))
        self.victory: Final = 0.0 if left else 1.0
        self.race: Final = math.pow(weights.DIAL_DISTANCE, left) if left <= 2 * rounds else 0.0


class SheetValue:
    def __init__(
        self, rules: Rules, god: God, step: int, upgrades: tuple[str, ...], rounds: int
    ) -> None:
        self.step: Final = step
        self.no_turn: Final = DialPlace(rules, god, step, 0, rounds)
        self.one_turn: Final = DialPlace(rules, god, step, 1, rounds)
        self.two_turns: Final = DialPlace(rules, god, step, 2, rounds)
        self.upgrades: Final = float(sum([_upgrade_worth(rules, card) for card in upgrades]))
        self.draws: Final = rules.sheets[god].draw.cards
        self.refills: Final = rules.sheets[god].draw.refill


def _upgrade_worth(rules: Rules, card: str) -> float:
    filed = EffectIndex(list(rules.effects(card))).effects
    used = [(worth, filed[BY_NAME[hook]]) for hook, worth in weights.UPGRADE_HOOKS.items()]
    return max([1.0] + [worth * weights.UPGRADE_KINDS[its[0].kind] for worth, its in used if its])


@lru_cache(maxsize=256)
def sheet_value(
    rules: Rules, god: God, step: int, upgrades: tuple[str, ...], rounds: int
) -> SheetValue:
    return SheetValue(rules, god, step, upgrades, rounds)


def _chance(lead: float) -> float:
    """From 0 to 1, and even at a lead of 0."""
    return 0.0 if lead < -30.0 else 1.0 / (1.0 + math.exp(-lead))


def _rounds_to_come(state: State) -> int:
    """After the one that is forecast, which at the close of a round is the next."""
    return max(0, len(state.old_world_deck) - (1 if state.phase == "end" else 0))


class Expectation:
    """One god's expectations over the whole board."""

    def __init__(self, state: State, god: God, rounds: int) -> None:
        self.sheet: Final = sheet_value(
            state.rules, god, state.dial[god], state.upgrades[god], rounds
        )
        before_the_draw = state.phase == "end" or state.phase == "old-world"
        self.power: Final = float(full_power(state, god) if before_the_draw else state.power[god])
        self._winning_vp: Final = state.rules.winning_vp
        self.vp = float(state.vp[god])
        self.counters = float(state.counters[god])
        self.no_counter = 0.0 if state.counters[god] else 1.0
        self.cards = float(len(state.hands[god]) + KEPT_CARD * len(state.stored[god]))
        self.peasants = float(state.peasants[god])
        self.claims = self.holdings = self.army = self.stranded = self.exposure = 0.0
        self.within_reach = 0  # a bit for each region
        self.steps = self.dial_race = self.dial_victory = self.upgrades = 0.0

    def add(self, share: Share, ruin_chance: float) -> None:
        self.vp += share.vp
        self.claims += share.claim
        self.counters += share.counters
        self.cards += share.cards
        self.peasants += share.peasants
        self.exposure += share.exposure
        self.within_reach |= share.within_reach
        self.holdings += share.holding * (1.0 - ruin_chance)
        self.army += share.army * (1.0 - ruin_chance)
        self.stranded += share.army * ruin_chance
        miss = 1.0 - share.counter_chance
        if self.power:
            if share.vp_gap <= self.power:
                self.vp += share.vp_hope
            if share.counter_gap <= self.power:
                self.counters += share.counter_hope
                miss -= share.counter_hope
        self.no_counter *= miss

    def turn_dial(self, most_counters: float) -> None:
        """E5, given the chance that it has the most."""
        sheet, stays = self.sheet, self.no_counter
        twice = (1.0 - stays) * most_counters
        once = 1.0 - stays - twice
        one, two = sheet.one_turn, sheet.two_turns
        self.steps = sheet.step + once + 2.0 * twice
        self.vp += once * one.vp + twice * two.vp
        self.upgrades = sheet.upgrades + once * one.upgrades + twice * two.upgrades
        self.dial_race = stays * sheet.no_turn.race + once * one.race + twice * two.race
        self.dial_victory = once * one.victory + twice * two.victory

    def features(
        self, vp_victory: float, future: float, rivals_power: float, reach: int
    ) -> list[float]:
        # To a god that refills its hand, a card left over is one fresh card fewer.
        hand = self.sheet.draws + self.cards * (-0.1 if self.sheet.refills else 1.0)
        way = (self.vp + weights.CLAIM_IN_RACE * future * self.claims) / self._winning_vp
        return [
            self.vp,
            way * way,
            vp_victory,
            self.steps,
            self.dial_race,
            self.dial_victory,
            self.power,
            self.exposure * rivals_power,
            reach * (1.0 if self.power else 0.5 * future),
            future * self.claims,
            future * self.holdings,
            future * self.counters,
            future * self.army,
            future * self.stranded,
            future * math.sqrt(hand) if hand > 0 else 0.0,
            future * self.upgrades,
            future * self.peasants,
        ]


def features(state: State, forecasts: list[Forecast]) -> list[list[float]]:
    """For each god in play, in god order."""
    rounds = _rounds_to_come(state)
    expectations = [Expectation(state, god, rounds) for god in state.rules.gods]
    ruins = 0.0
    for forecast in forecasts:
        ruins += forecast.ruin_chance
        for share in forecast.shares:
            expectations[share.seat].add(share, forecast.ruin_chance)

    # The more power is still to be spent, the less sure is any lead.
    power = 0.0
    for expectation in expectations:
        power += expectation.power
    counter_spread, vp_spread = 0.35 + 0.02 * power, 1.0 + 0.1 * power

    leads = _leads([one.counters + weights.COUNTERS_PER_POWER * one.power for one in expectations])
    no_dial_victory = 1.0
    for seat, expectation in enumerate(expectations):
        expectation.turn_dial(_chance((leads[seat] - 0.5) / counter_spread))
        no_dial_victory *= 1.0 - expectation.dial_victory

    vp = [one.vp for one in expectations]
    by_ruin = min(1.0, ruins - (RUINATION_CARDS - 1))
    on_points = max(by_ruin, _chance((max(vp) - state.rules.winning_vp + 0.5) / vp_spread))
    # Never quite none, so that hope of ending the game does not make a god careless.
    future = 0.3 + 0.7 * no_dial_victory * (1.0 - on_points) if rounds else 0.0
    leads = _leads(vp)
    return [
        expectation.features(
            no_dial_victory * on_points * _chance(leads[seat] / (2.0 * vp_spread)),
            future,
            min(1.0, (power - expectation.power) / weights.POWER_TO_SPOIL),
            _pay_within(expectation.within_reach, forecasts),
        )
        for seat, expectation in enumerate(expectations)
    ]


def _leads(values: list[float]) -> list[float]:
    """Each value less the best of the others."""
    ranked = sorted(values)
    return [value - (ranked[-2] if value == ranked[-1] else ranked[-1]) for value in values]


def _pay_within(regions: int, forecasts: list[Forecast]) -> int:
    pay = 0
    for forecast in forecasts:
        if regions & 1 and forecast.ruin_chance < 1.0:
            pay += forecast.pay
        regions >>= 1
    return pay


VICTORY: Final = 1000.0


class Evaluator:
    """Values a leaf: a state at which `lookahead.run_to_leaf` has stopped."""

    def __init__(
        self, by_god: weights.Weights | None = None, rivalry: float = weights.RIVALRY
    ) -> None:
        self._rivalry: Final = rivalry
        self._weights: Final = by_god or weights.default_weights()
        self.forecaster: Final = Forecaster()

    def standings(self, state: State) -> list[float]:
        """For each god in play, in god order."""
        rows = features(state, self.forecaster.forecasts(state))
        return [_dot(self._weights[god], rows[at]) for at, god in enumerate(state.rules.gods)]

    def value(self, state: State, god: God) -> float:
        """Its own standing less its rivals', of whom the leaders count for most."""
        if state.result is not None:
            return VICTORY if GODS[god] in state.result.winners else -VICTORY
        standings = self.standings(state)
        seat = state.rules.gods.index(god)
        own = standings[seat]
        standings[seat] = weights.OLD_WORLD - weights.OLD_WORLD_PER_ROUND * _rounds_to_come(state)
        best = max(standings)
        crowd = 0.0
        for standing in standings:
            crowd += math.exp((standing - best) / weights.LEAD)
        return own - self._rivalry * (best + weights.LEAD * math.log(crowd))


def _dot(first: list[float], second: list[float]) -> float:
    total = 0.0
    for at, value in enumerate(first):
        total += value * second[at]
    return total
