"""The forecasts of a whole board, remembered region by region."""

from typing import Final

from citow.bots.forecast import Forecast, forecast
from citow.bots.luck import AVERAGE_DICE
from citow.bots.rehearsal import AFTER_BATTLE, BEFORE_BATTLE, SUDDEN_BATTLE, SUMMONING
from citow.engine.chance import Chance
from citow.engine.names import ALL_REGIONS, GOD_COUNT, NOWHERE, Region
from citow.engine.phases.battle import Fight
from citow.engine.state import State

# A made-up hand, there only so that draws and discards can be counted.
_HAND: Final = 2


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
        fighting = top.region if isinstance(top, Fight) else NOWHERE
        if state.phase == "battle":
            return [
                table.forecast(state, at, AFTER_BATTLE if at < fighting else BEFORE_BATTLE)
                for at in ALL_REGIONS
            ]
        eventful = _eventful(state)
        return [
            table.quiet_forecast(state, at)
            if at != fighting and not eventful >> at & 1
            else table.forecast(state, at, SUDDEN_BATTLE if at == fighting else SUMMONING)
            for at in ALL_REGIONS
        ]


def _eventful(state: State) -> int:
    """A bit for each region whose forecast rests on more than what lies in it."""
    regions = 0
    for fact in state.this_round:
        if fact[2] != NOWHERE:
            regions |= 1 << fact[2]
    for captive in state.captives:
        if captive.region != NOWHERE:
            regions |= 1 << captive.region
    return regions


class _Latest:
    """A region's last forecast. Copies of a state share its tuples, so `is` finds it at once."""

    def __init__(self, state: State, region: Region, found: Forecast) -> None:
        self._figures: Final = state.figures[region]
        self._tokens: Final = state.tokens[region]
        self._corruption: Final = state.corruption[region]
        self._spaces: Final = state.spaces[region]
        self.forecast: Final = found

    def holds(self, state: State, region: Region) -> bool:
        return (
            state.figures[region] is self._figures
            and state.tokens[region] is self._tokens
            and state.corruption[region] is self._corruption
            and state.spaces[region] is self._spaces
        )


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
        self._latest: Final[list[_Latest | None]] = [None for _ in ALL_REGIONS]

    def quiet_forecast(self, state: State, region: Region) -> Forecast:
        """In the summoning phase, where nothing has yet happened in this round."""
        latest = self._latest[region]
        if latest is None or not latest.holds(state, region):
            found = self.forecast(state, region, SUMMONING)
            latest = self._latest[region] = _Latest(state, region, found)
        return latest.forecast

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
            found = self._known[key] = forecast(self._isolate(state, region), region, stage)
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
