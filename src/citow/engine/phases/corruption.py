"""Phase 5: all domination, then all corruption."""

from typing import Final

from citow.engine import hooks
from citow.engine.board import attack_in, figures_of, is_present, stat, toward_ruin, unruined
from citow.engine.constants import (
    ALL_REGIONS,
    CULTIST,
    GOD_COUNT,
    NOBLE,
    NOBODY,
    RUIN_AT,
    RUINATION_CARDS,
    SKAVEN,
    God,
    Region,
    holds,
)
from citow.engine.events import Dominated, NobodyDominated, Ruined
from citow.engine.pieces import place_corruption
from citow.engine.standings import score
from citow.engine.state import DOMINATED, PLACED, State, count_up
from citow.engine.steps import RegionStep, Step, add_due, due


def steps(state: State, regions: tuple[Region, ...] = ALL_REGIONS) -> list[Step]:
    work: list[Step] = []
    standing = unruined(state, regions)
    preceded = state.in_force(hooks.BEFORE_DOMINATION)
    for region in standing:
        if holds(preceded, region):
            add_due(work, state, "before_domination", region)
        work.append(_DOMINATIONS[region])
    preceded = state.in_force(hooks.BEFORE_RUIN_CHECK)
    for region in standing:
        work.append(_CORRUPTIONS[region])
        if holds(preceded, region):
            add_due(work, state, "before_ruin_check", region)
        work.append(_RUIN_CHECKS[region])
    return work


def resistance(state: State, region: Region) -> int:
    """R3."""
    value = state.rules.region_values[region] - state.tokens[region][SKAVEN]
    for effect in state.using(hooks.EXTRA_RESISTANCE, region):
        extra = effect.extra(state, NOBODY, region)
        value += state.modifier(effect, "resistance", NOBODY, region, extra)
    return max(0, value)


def pay(state: State, region: Region) -> int:
    """R4."""
    value = state.rules.region_values[region] + state.tokens[region][NOBLE]
    for effect in state.using(hooks.EXTRA_PAY, region):
        extra = max(-value, effect.extra(state, NOBODY, region))
        value += state.modifier(effect, "pay", NOBODY, region, extra)
    return value


def figure_weights(state: State, region: Region) -> list[int]:
    """By god, what its figures add to domination."""
    weights = [0] * GOD_COUNT
    for one in state.figures[region]:
        weights[one.god] += stat(state, one, "weight", 1)
    if not state.figures[region]:
        return weights
    by_attack, bans = state.using(hooks.WEIGHT, region), state.using(hooks.BANS_WEIGHT, region)
    if by_attack or bans:
        figures = state.figures[region]
        each = [stat(state, one, "weight", 1) for one in figures]
        # A ban beats a permission (C3), so those come last.
        for effect in by_attack + bans:
            change = [0] * GOD_COUNT
            for at, one in enumerate(figures):
                if effect.applies_to_figure(state, one, region):
                    weight = 0 if effect in bans else attack_in(state, one, region)
                    change[one.god] += weight - each[at]
                    each[at] = weight
            for god in state.rules.gods:
                weights[god] += state.modifier(effect, "domination", god, region, change[god])
    return weights


def card_weight(state: State, god: God, region: Region) -> int:
    """The printed costs of a god's cards, cancelled or not."""
    rules = state.rules
    return sum(
        rules.card_data[card].cost
        for card in state.spaces[region]
        if card and rules.owner[card] == god
    )


def domination(state: State, region: Region) -> list[int]:
    """R1: each god's value."""
    values = figure_weights(state, region)
    for card in state.spaces[region]:
        if card:
            values[state.rules.owner[card]] += state.rules.card_data[card].cost
    for effect in state.using(hooks.EXTRA_DOMINATION, region):
        for god in state.rules.gods:
            extra = max(-values[god], effect.extra(state, god, region))
            values[god] += state.modifier(effect, "domination", god, region, extra)
    return values


def dominates(state: State, god: God, region: Region) -> bool:
    """Whether the god has dominated there this round."""
    return (DOMINATED, god, region) in state.this_round


def value_to_exceed(values: list[int], god: God, region_resistance: int) -> int:
    """R2: to dominate, a god must exceed the Resistance and every other god's value."""
    highest = region_resistance
    for rival, value in enumerate(values):
        if rival != god and value > highest:
            highest = value
    return highest


class Dominate(RegionStep):
    id = "dominate"

    def run(self, state: State) -> None:
        region = self.region
        values = domination(state, region)
        best = max(values)
        if not best:
            return
        god, to_beat = values.index(best), resistance(state, region)
        if best <= value_to_exceed(values, god, to_beat):
            state.emit(
                NobodyDominated(region, best, to_beat, "short" if best <= to_beat else "tie")
            )
            return
        count_up(state.this_round, DOMINATED, god, region)
        if state.events is not None:
            figures, cards = len(figures_of(state, god, region)), card_weight(state, god, region)
            state.emit(Dominated(god, region, best, to_beat, figures, cards))
        score(state, god, pay(state, region), "domination", region)
        state.push_all(due(state, "after_domination", region))


def corruption_due(state: State, god: God, region: Region) -> int:
    """R5, H3."""
    if not state.rules.corrupts[god]:
        return 0
    amount = 0
    for one in state.figures[region]:
        if one.god == god and one.kind == CULTIST:
            amount += 1
    for effect in state.using(hooks.CORRUPTION_DUE, region):
        changed = max(0, effect.changed(state, god, region, amount))
        amount += state.modifier(effect, "corruption", god, region, changed - amount)
    return amount


class Corrupt(RegionStep):
    id = "corrupt"

    def run(self, state: State) -> None:
        state.corruption_step = True
        region = self.region
        unusual = bool(state.using(hooks.CORRUPTION_DUE, region))
        for god in state.rules.gods:
            if unusual or is_present(state, god, region):
                place_corruption(state, god, region, corruption_due(state, god, region))


def is_ruiner(state: State, god: God, region: Region) -> bool:
    """R7, H4."""
    if not state.rules.corrupts[god]:
        return bool(figures_of(state, god, region))
    whole_round = state.rules.options.ruiners == "round"
    return (PLACED, god, region) in (state.this_round if whole_round else state.this_phase)


def next_ruination_card(state: State) -> int:
    """Its number, or 0 when none is left."""
    used = max(max(state.ruins), len(state.ruins) - state.ruins.count(0))
    return used + 1 if used < RUINATION_CARDS else 0


class CheckRuin(RegionStep):
    """R6."""

    id = "check-ruin"

    def run(self, state: State) -> None:
        region = self.region
        if toward_ruin(state, region) < RUIN_AT or not (card := next_ruination_card(state)):
            return
        state.ruins[region] = card
        state.unscored += (region,)
        state.emit(Ruined(region, card))
        for god in state.rules.gods:
            if is_ruiner(state, god, region):
                score(state, god, state.rules.content.board.ruiner[card - 1], "ruiner", region)
        state.push_all(due(state, "on_ruin", region))


# By region. Steps never change, so those that every round needs are made once.
_DOMINATIONS: Final = tuple(Dominate(region) for region in ALL_REGIONS)
_CORRUPTIONS: Final = tuple(Corrupt(region) for region in ALL_REGIONS)
_RUIN_CHECKS: Final = tuple(CheckRuin(region) for region in ALL_REGIONS)
