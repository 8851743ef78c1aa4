"""Phase 6: clean-up, Heroes, the Old World, ruins, dials and the end of the game."""

from typing import Final

from citow.content.ids import GODS, TOKENS
from citow.content.model import DialStep
from citow.engine import events, moves, spaces
from citow.engine.board import figures_of
from citow.engine.constants import (
    ALL_REGIONS,
    GOD_COUNT,
    HERO,
    NO_SPACE,
    NO_TOKEN,
    NOBODY,
    REGION_COUNT,
    RUINATION_CARDS,
    God,
    Region,
)
from citow.engine.figures import SHIELDED, USED
from citow.engine.hands import draw
from citow.engine.moves import Move
from citow.engine.pieces import alter, free
from citow.engine.questions import GiveUpFigure, PlaceToken, RemoveCorruption, RemoveToken
from citow.engine.standings import by_threat, dial_won, leaders, score, threat
from citow.engine.state import Result, State, count_up
from citow.engine.steps import GodStep, Question, RegionStep, Step, due, due_in_turn

# The fact, for each card space, that its card stays for the next round.
KEPT: Final[tuple[str, ...]] = ("kept-1", "kept-2", "kept-3")


def steps(state: State, regions: tuple[Region, ...] = ALL_REGIONS) -> list[Step]:
    """For only some regions, what is done once for the whole table is left out."""
    is_whole = len(regions) == REGION_COUNT
    work = due_in_turn(state, "on_clean_up", regions)
    if is_whole:
        work += [CleanUp(), *due(state, "before_heroes")]
    work += [Heroes(), *due(state, "at_round_end")]
    work += [ScoreRuin(region) for region in sorted(state.unscored) if region in regions]
    return [*work, TurnDials(), CloseRound()] if is_whole else work


def keep_card(state: State, region: Region, space: int) -> None:
    """Unless another of its effects has already taken it off the board."""
    if card := state.spaces[region][space]:
        count_up(state.this_phase, KEPT[space], NOBODY, region)
        state.emit(events.Kept(state.rules.owner[card], region, card))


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
            state.emit(events.CleanedUp(tuple([card for _, _, card in leaving])))
        for region, space, _ in leaving:
            spaces.discard_played(state, region, space)
        for region in ALL_REGIONS:
            for figure in state.figures[region]:
                if figure.blocks != NO_SPACE:
                    alter(state, figure, region, figure.blocking(NO_SPACE))


class Heroes(Step):
    id = "heroes"

    def run(self, state: State) -> None:
        state.push_all([HeroStrikes(r) for r in ALL_REGIONS for _ in range(state.tokens[r][HERO])])


def struck_by_hero(state: State, region: Region) -> God:
    """E2."""
    present = {figure.god for figure in state.figures[region]}
    return by_threat(state, present)[-1] if present else NOBODY


class HeroStrikes(RegionStep):
    id = "hero-strikes"

    def run(self, state: State) -> None:
        if (god := struck_by_hero(state, self.region)) != NOBODY:
            state.push(GiveUpFigure(god, 1, "", self.region))


def ruin_shares(state: State, region: Region) -> list[int]:
    """By god, the corruption that counts when a ruin is scored (E4, H5)."""
    shares = list(state.corruption[region])
    for god in state.rules.gods:
        if not state.rules.corrupts[god]:
            followers = state.rules.followers
            own = figures_of(state, god, region)
            shares[god] = sum([followers[one.owner][one.kind].cost for one in own])
    return shares


def ruin_prize(shares: list[int], god: God, prizes: tuple[int, int]) -> int:
    """E4: gods with equal shares divide the prizes of the places that they take up."""
    if not shares[god]:
        return 0
    ahead = len([share for share in shares if share > shares[god]])
    level = shares.count(shares[god])
    return sum(list(prizes)[ahead : ahead + level]) // level


class ScoreRuin(RegionStep):
    id = "score-ruin"

    def run(self, state: State) -> None:
        region = self.region
        prizes = state.rules.regions[region].ruin[state.ruins[region] - 1]
        shares = ruin_shares(state, region)
        state.emit(events.RuinScored(region, tuple(shares)))
        most = max(shares)
        for god in sorted(state.rules.gods, key=lambda god: -shares[god]):
            place: events.ScoreReason = "ruin-first" if shares[god] == most else "ruin-second"
            score(state, god, ruin_prize(shares, god, prizes), place, region)
        state.push_all([*due(state, "after_ruin_scoring", region), ClearRuin(region)])


class ClearRuin(RegionStep):
    id = "clear-ruin"

    def run(self, state: State) -> None:
        state.corruption[self.region] = (0,) * GOD_COUNT
        state.unscored = tuple([region for region in state.unscored if region != self.region])


def ending(state: State) -> Result | None:
    """E6."""
    gods = state.rules.gods
    if at_victory := [god for god in gods if dial_won(state, god)]:
        return Result("dial", [GODS[god] for god in leaders(at_victory, state.vp)])
    ruined = len(state.ruins) - state.ruins.count(0)
    on_points = max(state.vp) >= state.rules.winning_vp
    if on_points or ruined >= RUINATION_CARDS:
        winner = by_threat(state, leaders(gods, state.vp))[-1]
        return Result("vp" if on_points else "ruin", [GODS[winner]])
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
            state._stack.clear()
            state.emit(events.GameEnded(state.result.reason))


def turns_due(state: State, god: God) -> int:
    """One step for any counter, and a second for the sole holder of the most."""
    if not state.counters[god]:
        return 0
    return 2 if leaders(state.rules.gods, state.counters) == [god] else 1


class TurnDials(Step):
    id = "turn-dials"

    def run(self, state: State) -> None:
        gods = state.rules.gods
        state.push_all([TurnDial(god) for god in gods for _ in range(turns_due(state, god))])


class TurnDial(GodStep):
    id = "turn-dial"

    def run(self, state: State) -> None:
        god = self.god
        if dial_won(state, god):
            return
        state.dial[god] += 1
        step = state.rules.sheets[god].dial[state.dial[god]]
        state.emit(events.DialTurned(god, state.dial[god], threat(state, god), step.reward or ""))
        _reward(state, god, step)


def _reward(state: State, god: God, step: DialStep) -> None:
    token = NO_TOKEN if step.token is None else TOKENS.index(step.token)
    if step.reward == "vp":
        score(state, god, step.amount, "dial")
    elif step.reward == "draw":
        draw(state, god, step.amount)
    elif step.reward == "upgrade":
        state.push_all([ChooseUpgrade(god)] * step.amount)
    elif step.reward == "place-tokens":
        state.push(PlaceToken(god, step.amount, "", token))
    elif step.reward == "remove-tokens":
        state.push(RemoveToken(god, step.amount, "", token))
    elif step.reward == "remove-corruption":
        state.push(RemoveCorruption(god, step.amount, ""))


class ChooseUpgrade(Question):
    id = "choose-upgrade"

    def moves(self, state: State) -> list[Move]:
        return [
            moves.about_card("upgrade", card)
            for card in state.rules.upgrade_choices[self.god]
            if card not in state.upgrades[self.god]
        ]

    def answer(self, state: State, move: Move) -> None:
        state.upgrades[self.god] += (move.card,)
        state.refresh_global_effects()
        state.emit(events.Upgraded(move.card, self.god))
        state.note_if_by_hand(move.card)
