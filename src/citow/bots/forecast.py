"""What each region is expected to bring each god by the end of the round."""

from typing import Final

from citow.bots.luck import AVERAGE_DICE
from citow.bots.prospects import counter_gap, ruin_claims
from citow.bots.rehearsal import (
    AFTER_BATTLE,
    BEFORE_BATTLE,
    SUDDEN_BATTLE,
    SUMMONING,
    Outcome,
    rehearse,
)
from citow.engine.chance import Chance
from citow.engine.names import ALL_REGIONS, GOD_COUNT, NOBODY, God, Region
from citow.engine.phases.battle import Fight
from citow.engine.phases.corruption import domination, pay, resistance
from citow.engine.phases.end import KEPT
from citow.engine.state import DOMINATED, PLACED, State

# Hooks that stop rivals from undoing what a god has arranged in a region.
_GUARDS: Final = ("bans_leaving", "extra_summon_cost")
# A made-up hand, there only so that draws and discards can be counted.
_HAND: Final = 2


class Share:
    """One god's expectations in one region."""

    def __init__(self, god: God) -> None:
        self.god: Final = god
        self.vp = 0.0
        self.counters = 0.0
        self.counter_chance = 0.0  # of at least one
        self.domination_chance = 0.0
        self.claim = 0.0  # on a later ruin
        self.army = 0.0  # the cost of its surviving figures
        self.losses = 0.0  # in figures
        self.placed = 0.0  # corruption
        self.cards = 0.0  # drawn or kept, less those discarded
        self.peasants = 0.0
        # If more pieces come.
        self.domination_gap = 0.0  # negative when it has some to spare
        self.foothold = 0.0  # the part that it has of what it needs to dominate
        self.counter_gap = 0.0
        self.guarded = False


class Forecast:
    def __init__(self, pay: int, ruin_chance: float, shares: list[Share]) -> None:
        self.pay: Final = pay
        self.ruin_chance: Final = ruin_chance  # 1 for an old ruin too
        self.shares: Final = shares  # of the gods with a stake there


class Forecaster:
    """Remembers its forecasts, so that judging a move costs only the regions that it changes.

    A region is forecast on an otherwise bare table. The result then depends on nothing but
    the keys that it is remembered by, and least of all on a secret.
    """

    def __init__(self) -> None:
        self._tables: dict[tuple[object, ...], _BareTable] = {}

    def forget(self) -> None:
        self._tables.clear()

    def forecasts(self, state: State) -> list[Forecast]:
        """By region, for a state that `lookahead.run_on` has brought to rest."""
        setting = (state.rules, state.track, *state.upgrades, *state.dial, *state.vp, *state.ruins)
        table = self._tables.get(setting)
        if table is None:
            table = self._tables[setting] = _BareTable(state)
        top = state.stack[-1]
        fighting = top.region if isinstance(top, Fight) else -1
        if state.phase == "battle":
            return [
                table.forecast(state, at, AFTER_BATTLE if at < fighting else BEFORE_BATTLE)
                for at in ALL_REGIONS
            ]
        return [
            table.forecast(state, at, SUDDEN_BATTLE if at == fighting else SUMMONING)
            for at in ALL_REGIONS
        ]


class _BareTable:
    def __init__(self, like: State) -> None:
        bare = State(like.rules, Chance("", 0, AVERAGE_DICE))
        bare.track, bare.upgrades, bare.ruins = like.track, like.upgrades[:], like.ruins[:]
        bare.dial, bare.vp = like.dial[:], like.vp[:]
        bare.refresh_standing()
        bare.reserve = [(0, 0, 0)] * GOD_COUNT
        bare.decks = list(like.rules.decks)
        bare.hands = [deck[:_HAND] for deck in like.rules.decks]
        self._bare: Final = bare
        self._known: Final[dict[tuple[object, ...], Forecast]] = {}

    def forecast(self, state: State, region: Region, stage: int) -> Forecast:
        key: tuple[object, ...] = (
            region,
            stage,
            state.figures[region],
            state.tokens[region],
            state.corruption[region],
            state.spaces[region],
        )
        for fact in state.this_round:
            if fact[2] == region:
                key += (fact, state.this_round[fact])
        for captive in state.captives:
            if captive.region == region:
                key += (captive,)
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = _forecast(self._isolate(state, region), region, stage)
        return found

    def _isolate(self, state: State, region: Region) -> State:
        alone = self._bare.copy()
        alone.figures[region] = state.figures[region]
        alone.tokens[region] = state.tokens[region]
        alone.corruption[region] = state.corruption[region]
        alone.spaces[region] = state.spaces[region]
        alone.local[region] = state.local[region]
        alone.captives = tuple([one for one in state.captives if one.region == region])
        alone.this_round = {fact: n for fact, n in state.this_round.items() if fact[2] == region}
        return alone


def _forecast(start: State, region: Region, stage: int) -> Forecast:
    rules = start.rules
    present = {one.god for one in start.figures[region]}
    present.update([rules.owner[card] for card in start.spaces[region] if card])
    shares = [Share(god) for god in rules.gods if god in present or start.corruption[region][god]]
    ruin_chance = 0.0
    for outcome in rehearse(start.copy(), region, stage):
        _count(shares, start, outcome, region)
        if outcome.state.ruins[region]:
            ruin_chance += outcome.chance
    _measure_gaps(shares, start, region)
    return Forecast(pay(start, region), ruin_chance, shares)


def _count(shares: list[Share], start: State, outcome: Outcome, region: Region) -> None:
    end, chance = outcome.state, outcome.chance
    rules = end.rules
    army, losses, kept = [0] * GOD_COUNT, [0] * GOD_COUNT, [0] * GOD_COUNT
    for one in start.figures[region]:
        losses[one.god] += 1
    for one in end.figures[region]:
        losses[one.god] -= 1
        army[one.owner] += rules.followers[one.owner][one.kind].cost
    for space, card in enumerate(end.spaces[region]):
        if card and (KEPT[space], NOBODY, region) in end.this_phase:
            kept[rules.owner[card]] += 1
    claims = ruin_claims(end, region)
    for share in shares:
        god = share.god
        share.vp += chance * (end.vp[god] - start.vp[god])
        if end.counters[god]:
            share.counters += chance * end.counters[god]
            share.counter_chance += chance
        if (DOMINATED, god, region) in end.this_round:
            share.domination_chance += chance
        share.claim += chance * claims[god]
        share.army += chance * army[god]
        share.losses += chance * losses[god]
        fact = (PLACED, god, region)
        share.placed += chance * (end.this_round.get(fact, 0) - start.this_round.get(fact, 0))
        drawn = len(end.hands[god]) - len(start.hands[god])
        share.cards += chance * (drawn + 2 * (kept[god] + len(end.stored[god])))
        share.peasants += chance * end.peasants[god]


def _measure_gaps(shares: list[Share], state: State, region: Region) -> None:
    values = domination(state, region)
    strengths = [max(0.0, values[share.god] - share.losses) for share in shares]
    floor = float(resistance(state, region))
    for at, share in enumerate(shares):
        needed = floor + 1
        for other, strength in enumerate(strengths):
            if other != at:
                needed = max(needed, strength + 1)
        share.domination_gap = needed - strengths[at]
        share.foothold = 0.0 if state.ruins[region] else min(1.0, strengths[at] / needed)
        rule = state.rules.counter_rules[state.rules.gods.index(share.god)]
        share.counter_gap = counter_gap(state, rule, region, share.placed, share.domination_gap)
        for hook in _GUARDS:
            for effect in state.effects(hook, region):
                share.guarded = share.guarded or effect.god == share.god
