"""The table as numbers for the network: a row of bytes for each region, and one for the rest.

A byte of ONE reads as 1. The rows hold what the engine can say at once of the table as it stands,
such as each god's domination value and dice. What will come of it is for the network to learn.
"""

from typing import Final

from citow.content.ids import PHASES
from citow.engine import hooks, spaces
from citow.engine.board import defence, is_populous, magic_symbols, toward_ruin
from citow.engine.constants import (
    CULTIST,
    DAEMON,
    GOD_COUNT,
    RUIN_AT,
    RUINATION_CARDS,
    WARRIOR,
    God,
    Region,
)
from citow.engine.phases.battle import dice_of
from citow.engine.phases.corruption import (
    corruption_due,
    domination,
    next_ruination_card,
    pay,
    resistance,
    value_to_exceed,
)
from citow.engine.phases.end import ruin_prize, ruin_shares
from citow.engine.standings import by_threat
from citow.engine.state import COUNTER, State

ONE: Final = 12
HALF: Final = 6
THIRD: Final = 4
QUARTER: Final = 3
SIXTH: Final = 2

REGION_FEATURES: Final = 91
TABLE_FEATURES: Final = 178


def _flag(truth: bool) -> int:
    return ONE if truth else 0


def _as_bytes(numbers: list[int]) -> bytes:
    try:
        return bytes(numbers)
    except ValueError:  # only an owner's cards make such numbers
        return bytes([max(0, min(255, number)) for number in numbers])


class Stake:
    """One god's part in one region."""

    def __init__(self) -> None:
        self.cultists = self.warriors = self.daemons = 0
        self.corruption = self.due = self.share = self.domination = self.dice = 0
        self.is_site = False  # whether it could earn a dial counter here without a battle
        self.lacks_corruption = self.lacks_magic = 0
        # If nobody did anything more. The chance of a counter is out of ONE.
        self.vp = self.counter = 0

    @property
    def figures(self) -> int:
        return self.cultists + self.warriors + self.daemons

    def write(self, row: list[int]) -> None:
        row.append(HALF * self.cultists)
        row.append(ONE * self.warriors)
        row.append(ONE * self.daemons)
        row.append(QUARTER * self.corruption)
        row.append(THIRD * self.domination)
        row.append(THIRD * self.dice)
        row.append(QUARTER * self.vp)
        row.append(self.counter)
        row.append(_flag(self.is_site and not self.lacks_magic))


class RegionFeatures:
    """They are kept for as long as the region is unchanged, since a move changes few."""

    def __init__(self, state: State, region: Region) -> None:
        self._figures: Final = state.figures[region]
        self._tokens: Final = state.tokens[region]
        self._corruption: Final = state.corruption[region]
        self._spaces: Final = state.spaces[region]
        self._effects: Final = state.global_effects
        self._round: Final = state.round
        self._ruins: Final = state.ruins[:]  # the others decide which ruination card is next
        self._ruin: Final = state.ruins[region]
        self._is_summoning: Final = state.phase == "summoning"
        self._rows: Final[list[bytes | None]] = [None] * GOD_COUNT

        self.stakes: Final = [Stake() for _ in range(GOD_COUNT)]
        self._resistance: Final = resistance(state, region)
        self._count(state, region)
        self._values: Final = [stake.domination for stake in self.stakes]
        toward = toward_ruin(state, region)
        coming = toward + sum([stake.due for stake in self.stakes])
        card = 0 if self._ruin else next_ruination_card(state)
        self.falls: Final = card > 0 and coming >= RUIN_AT
        first, second = state.rules.regions[region].ruin[card - 1] if card else (0, 0)
        worth = 0 if self._ruin else pay(state, region)
        for god in state.rules.gods:
            self._expect(state, god, region, worth)
        if self.falls:
            self._expect_ruin((first, second), state.rules.content.board.ruiner[card - 1])

        row = [ONE * count for count in self._tokens]
        row += [QUARTER * self._resistance, QUARTER * worth, first, second]
        row += [_flag(self._ruin > 0), _flag(is_populous(state, region)), _flag(self.falls)]
        row += [SIXTH * toward, SIXTH * coming, _flag(RUIN_AT - 2 <= coming < RUIN_AT)]
        row.append(HALF * magic_symbols(state, region))
        for stake in self.stakes:
            stake.write(row)
        self._common: Final = _as_bytes(row)

    def hold(self, state: State, region: Region) -> bool:
        """Copies of a state share its tuples, so `is` tells at once."""
        return (
            state.figures[region] is self._figures
            and state.spaces[region] is self._spaces
            and state.tokens[region] is self._tokens
            and state.corruption[region] is self._corruption
            and state.global_effects is self._effects
            and state.round == self._round
            and state.ruins == self._ruins
            and (state.phase == "summoning") == self._is_summoning
        )

    def _count(self, state: State, region: Region) -> None:
        for figure in self._figures:
            stake = self.stakes[figure.god]
            stake.cultists += figure.kind == CULTIST
            stake.warriors += figure.kind == WARRIOR
            stake.daemons += figure.kind == DAEMON
        values, shares = domination(state, region), ruin_shares(state, region)
        for god in state.rules.gods:
            stake = self.stakes[god]
            stake.corruption = self._corruption[god]
            if stake.figures or values[god]:
                stake.dice = dice_of(state, god, region, True) + dice_of(state, god, region, False)
            if not self._ruin:
                stake.domination = values[god]
                stake.due = corruption_due(state, god, region) if stake.figures else 0
                stake.share = shares[god] + stake.due

    def _to_beat(self, god: God) -> int:
        return value_to_exceed(self._values, god, self._resistance)

    def _expect(self, state: State, god: God, region: Region, worth: int) -> None:
        stake = self.stakes[god]
        dominates = stake.domination > self._to_beat(god)
        stake.vp = worth if dominates else 0
        rule = state.rules.counter_rules[state.rules.gods.index(god)]
        lacks = None if self._ruin else rule.shortfall(state, region)
        if lacks is not None:
            stake.is_site, stake.lacks_magic = True, lacks.magic
            stake.lacks_corruption = max(0, lacks.corruption - stake.due)
            is_met = dominates if lacks.domination else not stake.lacks_corruption + lacks.magic
            stake.counter = _flag(is_met)
        elif (
            stake.dice
            and hooks.ON_KILL in rule.hooks
            and (COUNTER, god, region) not in state.this_phase
        ):
            weakest = min([9] + [defence(state, one) for one in self._figures if one.god != god])
            # Roughly the chance of so many hits.
            stake.counter = 0 if weakest == 9 else (ONE - (ONE >> min(stake.dice, 4))) // weakest

    def _expect_ruin(self, prizes: tuple[int, int], ruiner: int) -> None:
        shares = [stake.share for stake in self.stakes]
        for god, stake in enumerate(self.stakes):
            stake.vp += ruin_prize(shares, god, prizes)
            # A guess at the ruiners. A share without corruption is that of the Rat's figures.
            if stake.due or (stake.share and not stake.corruption):
                stake.vp += ruiner

    def row(self, state: State, god: God, region: Region) -> bytes:
        """As that god sees them."""
        known = self._rows[god]
        if known is not None:
            return known
        own = self.stakes[god]
        dice = cultists = figures = counters = share = 0
        for stake in self.stakes:
            if stake is not own:
                dice, counters = dice + stake.dice, counters + stake.counter
                cultists, figures = cultists + stake.cultists, figures + stake.figures
                share = max(share, stake.share)
        short = self._to_beat(god) + 1 - own.domination
        row = [_flag(short <= -1), _flag(short == 0), _flag(short == 1), _flag(short == 2)]
        row += [THIRD * max(0, short), _flag(own.figures > 0), _flag(own.figures == 1)]
        row += [THIRD * dice, HALF * cultists, THIRD * figures, _flag(figures > 0), counters]
        row += [QUARTER * share, QUARTER * own.share, _flag(own.share > share)]
        row += [_flag(own.is_site), _flag(own.lacks_corruption == 1), _flag(own.lacks_magic == 1)]
        row.append(_flag(not self._ruin and spaces.has_room(state, god, region)))
        row.append(HALF * (len(self._spaces) - self._spaces.count("")))
        own.write(row)
        known = self._rows[god] = self._common + _as_bytes(row)
        return known


class _Prospects:
    """One god's sums over the regions."""

    def __init__(self, state: State, god: God, regions: list[RegionFeatures]) -> None:
        self.vp = state.vp[god]
        self.counters = ONE * state.counters[god]
        self.dice = self.due = 0
        for features in regions:
            stake = features.stakes[god]
            self.vp += stake.vp
            self.counters += stake.counter
            self.dice += stake.dice
            self.due += stake.due


def table_row(state: State, me: God, regions: list[RegionFeatures], amount: int) -> bytes:
    """`amount` is what the question speaks of, such as hits to assign."""
    rules, rounds = state.rules, len(state.old_world_deck)
    prospects = [_Prospects(state, god, regions) for god in range(GOD_COUNT)]
    ruins = len(state.ruins) - state.ruins.count(0)
    falling = len([features for features in regions if features.falls])
    row = [QUARTER * rounds, _flag(rounds == 0), _flag(rounds == 1), _flag(state.round == 1)]
    row += [THIRD * ruins, HALF * falling, _flag(ruins + falling >= RUINATION_CARDS)]
    row += [_flag(rules.exploding_sixes), _flag(rules.options.ruiners == "round")]
    row += [_flag(rules.options.cards == "base"), HALF * amount, sum(state.power)]
    for phase in PHASES:
        row.append(_flag(state.phase == phase))
    for god in range(GOD_COUNT):
        row.append(_flag(god == me))
    highest = by_threat(state, rules.gods)[-1]
    own = b""
    sheets: list[bytes] = []
    for god in range(GOD_COUNT):
        sheets.append(_sheet_row(state, god, prospects, highest) if god in rules.gods else _ABSENT)
        own = sheets[-1] if god == me else own
    return b"".join([_as_bytes(row), own, *sheets, _reserve_row(state, me)])


_ABSENT: Final = bytes(25)


def _sheet_row(state: State, god: God, prospects: list[_Prospects], highest: God) -> bytes:
    own, goal = prospects[god], state.rules.winning_vp
    vp = counters = power = 0
    for rival in state.rules.gods:
        if rival != god:
            vp, counters = max(vp, prospects[rival].vp), max(counters, prospects[rival].counters)
            power = max(power, state.power[rival])
    steps = len(state.rules.threats[god]) - 1 - state.dial[god]
    return _as_bytes(
        [
            ONE,
            2 * ONE * max(0, state.vp[god]) // goal,
            2 * ONE * max(0, own.vp) // goal,
            max(0, min(2 * ONE, own.vp - goal + ONE + HALF)),
            _flag(own.vp >= goal),
            max(0, min(2 * ONE, own.vp - vp + ONE)),
            _flag(own.vp > vp),
            SIXTH * state.dial[god],
            SIXTH * steps,
            _flag(steps <= 1),
            _flag(steps <= 2),
            _flag(steps <= 4),
            _flag(steps > 2 * len(state.old_world_deck) + 2),
            own.counters // 2,
            min(ONE, own.counters),
            max(0, min(2 * ONE, own.counters - counters + HALF)),
            QUARTER * state.power[god],
            _flag(state.power[god] > 0),
            _flag(state.power[god] > power),
            QUARTER * len(state.hands[god]),
            THIRD * state.peasants[god],
            HALF * len(state.upgrades[god]),
            SIXTH * own.dice,
            SIXTH * own.due,
            _flag(god == highest),
        ]
    )


def _reserve_row(state: State, god: God) -> bytes:
    cultists, warriors, daemons = state.reserve[god]
    power = state.power[god]
    return _as_bytes(
        [SIXTH * cultists, THIRD * warriors, ONE * daemons, _flag(power == 1), _flag(power == 2)]
    )
