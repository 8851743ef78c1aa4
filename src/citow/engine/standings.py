"""Points, power, dial counters and Threat."""

from collections.abc import Iterable

from citow.engine.constants import GOD_COUNT, MAX_POWER, NOWHERE, God, Region
from citow.engine.events import CountersEarned, PowerChanged, Scored, ScoreReason
from citow.engine.state import COUNTER, State, count_up


def score(
    state: State,
    god: God,
    amount: int,
    reason: ScoreReason,
    region: Region = NOWHERE,
    source: str = "",
) -> None:
    """The one way to gain VP."""
    if amount:
        state.vp[god] += amount
        state.emit(Scored(god, amount, reason, region, source))


def change_power(state: State, god: God, amount: int, source: str) -> None:
    change = max(0, min(MAX_POWER, state.power[god] + amount)) - state.power[god]
    if change:
        state.power[god] += change
        state.emit(PowerChanged(god, change, source=source))


def gain_counters(state: State, god: God, region: Region, amount: int, source: str) -> None:
    state.counters[god] += amount
    state.emit(CountersEarned(god, amount, region, source))


def meet_dial_condition(state: State, god: God, region: Region, source: str = "") -> None:
    """A region gives a god at most one counter a phase."""
    if (COUNTER, god, region) not in state.this_phase:
        count_up(state.this_phase, COUNTER, god, region)
        gain_counters(state, god, region, 1, source)


def dial_won(state: State, god: God) -> bool:
    return state.dial[god] == len(state.rules.threats[god]) - 1


def threat(state: State, god: God) -> int:
    """A dial at victory keeps its last Threat (E5)."""
    step = state.dial[god] - dial_won(state, god)
    return state.rules.threats[god][step]


def _rank(state: State, god: God) -> int:
    """Of two equal Threats the later god's is the lower, so always the Rat's (H2)."""
    return threat(state, god) * GOD_COUNT - god


def by_threat(state: State, gods: Iterable[God]) -> list[God]:
    """Lowest first."""
    return sorted(gods, key=lambda god: _rank(state, god))


def chooser(state: State) -> God:
    """Who makes an Old World card's choices (O1): the god of the lowest Threat."""
    lowest = state.rules.gods[0]
    for god in state.rules.gods:
        if _rank(state, god) < _rank(state, lowest):
            lowest = god
    return lowest


def leaders(gods: Iterable[God], values: list[int]) -> list[God]:
    """Those of the gods that have the highest value."""
    ahead: list[God] = []
    for god in gods:
        if not ahead or values[god] == values[ahead[0]]:
            ahead.append(god)
        elif values[god] > values[ahead[0]]:
            ahead = [god]
    return ahead
