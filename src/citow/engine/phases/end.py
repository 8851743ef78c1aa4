"""Phase 6: clean-up, Heroes, the Old World, ruins, dials and the end of the game."""

from typing import Final

from citow.content.ids import GODS
from citow.engine import spaces
from citow.engine.board import figures_of
from citow.engine.dials import TurnDials
from citow.engine.figures import SHIELDED, USED
from citow.engine.names import (
    ALL_REGIONS,
    GOD_COUNT,
    HERO,
    NO_SPACE,
    NOBODY,
    RUINATION_CARDS,
    WINNING_VP,
    God,
    Region,
)
from citow.engine.pieces import alter, free
from citow.engine.questions import GiveUpFigure
from citow.engine.standings import by_threat, dial_won, leaders, score
from citow.engine.state import Result, State, count_up
from citow.engine.steps import Step, due, due_in_turn

# The fact, for each card space, that its card stays for the next round.
KEPT: Final[tuple[str, ...]] = ("kept-1", "kept-2", "kept-3")


def steps(state: State) -> list[Step]:
    work = due_in_turn(state, "on_clean_up")
    work += [CleanUp(), *due(state, "before_heroes"), Heroes(), *due(state, "at_round_end")]
    work += [ScoreRuin(region) for region in sorted(state.unscored)]
    return [*work, TurnDials(), CloseRound()]


def keep_card(state: State, region: Region, space: int) -> None:
    """Unless another of its effects has already taken it off the board."""
    if card := state.spaces[region][space]:
        count_up(state.this_phase, KEPT[space], NOBODY, region)
        state.emit("keep", state.rules.owner[card], region, source=card)


class CleanUp(Step):
    """E1."""

    id = "clean-up"

    def run(self, state: State) -> None:
        leaving = [
            (region, space, card)
            for region in ALL_REGIONS
            for space, card in enumerate(state.spaces[region])
            if card and (KEPT[space], NOBODY, region) not in state.this_phase
        ]
        if leaving:
            state.emit("clean-up", cards=tuple([card for _, _, card in leaving]))
        for region, space, _ in leaving:
            spaces.discard_played(state, region, space)
        for region in ALL_REGIONS:
            for figure in state.figures[region]:
                if figure.blocks != NO_SPACE:
                    alter(state, figure, region, figure.blocking(NO_SPACE))


class Heroes(Step):
    id = "heroes"

    def run(self, state: State) -> None:
        state.push(*[HeroStrikes(r) for r in ALL_REGIONS for _ in range(state.tokens[r][HERO])])


class HeroStrikes(Step):
    """E2."""

    id = "hero-strikes"

    def __init__(self, region: Region) -> None:
        self.region: Final = region

    def run(self, state: State) -> None:
        if present := {figure.god for figure in state.figures[self.region]}:
            state.push(GiveUpFigure(by_threat(state, present)[-1], 1, "", self.region))


def ruin_shares(state: State, region: Region) -> list[int]:
    """By god, the corruption that counts when a ruin is scored (E4, H5)."""
    shares = list(state.corruption[region])
    for god in state.rules.gods:
        if not state.rules.corrupts[god]:
            printed = state.rules.followers
            own = figures_of(state, god, region)
            shares[god] = sum([printed[one.owner][one.kind].cost for one in own])
    return shares


class ScoreRuin(Step):
    """E4."""

    id = "score-ruin"

    def __init__(self, region: Region) -> None:
        self.region: Final = region

    def run(self, state: State) -> None:
        region = self.region
        first, second = state.rules.regions[region].ruin[state.ruins[region] - 1]
        shares = ruin_shares(state, region)
        state.emit("ruin-scored", region=region, values=tuple(shares))
        rivals = [god for god in state.rules.gods if shares[god]]
        most = leaders(rivals, shares)
        if len(most) > 1:
            self._pay(state, most, first + second, "ruin-first")
        else:
            self._pay(state, most, first, "ruin-first")
            next_most = leaders([god for god in rivals if god not in most], shares)
            self._pay(state, next_most, second, "ruin-second")
        state.push(*due(state, "after_ruin_scoring", region), ClearRuin(region))

    def _pay(self, state: State, gods: list[God], prize: int, place: str) -> None:
        for god in gods:
            score(state, god, prize // len(gods), place, self.region)


class ClearRuin(Step):
    id = "clear-ruin"

    def __init__(self, region: Region) -> None:
        self.region: Final = region

    def run(self, state: State) -> None:
        state.corruption[self.region] = (0,) * GOD_COUNT
        state.unscored = tuple([region for region in state.unscored if region != self.region])


def ending(state: State) -> Result | None:
    """E6."""
    gods = state.rules.gods
    if at_victory := [god for god in gods if dial_won(state, god)]:
        return Result("dial", [GODS[god] for god in leaders(at_victory, state.vp)])
    ruined = len(state.ruins) - state.ruins.count(0)
    if max(state.vp) >= WINNING_VP or ruined >= RUINATION_CARDS:
        winner = by_threat(state, leaders(gods, state.vp))[-1]
        return Result("vp" if max(state.vp) >= WINNING_VP else "ruin", [GODS[winner]])
    return None if state.old_world_deck else Result("old-world", [])


class CloseRound(Step):
    id = "close-round"

    def run(self, state: State) -> None:
        state.counters = [0] * GOD_COUNT
        state.this_round = {}
        for region in ALL_REGIONS:
            for figure in state.figures[region]:
                if figure.god != figure.owner and figure.bond == NO_SPACE:
                    free(state, figure, region)
            for figure in state.figures[region]:
                if figure.has(SHIELDED | USED):
                    alter(state, figure, region, figure.without_mark(SHIELDED | USED))
        state.result = ending(state)
        if state.result is not None:
            state.stack.clear()
            state.emit("game-over", detail=state.result.reason)
