"""What Old World cards on the track do in the end phase (E3)."""

from citow.cards import picks
from citow.cards.holders import OldWorldEffect
from citow.engine import moves, pieces
from citow.engine.board import figures_of, regions_with, unruined
from citow.engine.hands import draw
from citow.engine.moves import Move
from citow.engine.names import ALL_REGIONS, EVENT, God, Region
from citow.engine.questions import Discard, GiveUpFigure, PlaceToken, RemoveToken
from citow.engine.standings import by_threat, chooser, leaders
from citow.engine.state import State
from citow.engine.steps import Ask, Step


def _gods_in(state: State, regions: tuple[Region, ...]) -> list[God]:
    return sorted({figure.god for region in regions for figure in state.figures[region]})


class DiscardInRegions(OldWorldEffect):
    """Each god with a figure in one of `regions` discards `amount` cards."""

    name = "discard-in-regions"
    takes = ("regions", "amount")

    def at_round_end(self, state: State, region: Region) -> None:
        state.push(*[Discard(god, self.amount, self.card) for god in _gods_in(state, self.regions)])


class DrawNearToken(OldWorldEffect):
    """Each god with a figure in any region with a `token` draws `amount` cards."""

    name = "draw-near-token"
    takes = ("token", "amount")

    def at_round_end(self, state: State, region: Region) -> None:
        for god in _gods_in(state, regions_with(state, self.token)):
            draw(state, god, self.amount, self.card)


class GrowToken(OldWorldEffect):
    """Add a `token` to a region that holds a `near` token."""

    name = "grow-token"
    takes = ("token", "near")

    def at_round_end(self, state: State, region: Region) -> None:
        among = regions_with(state, self.near)
        state.push(PlaceToken(chooser(state), 1, self.card, self.token, among))


class DwindleToken(OldWorldEffect):
    """Remove `amount` of a `token` from the board."""

    name = "dwindle-token"
    takes = ("token", "amount")

    def at_round_end(self, state: State, region: Region) -> None:
        state.push(RemoveToken(chooser(state), self.amount, self.card, self.token))


class ClearTokenFromEvents(OldWorldEffect):
    """Remove `amount` of a `token` from each region with an Event."""

    name = "clear-token-from-events"
    takes = ("token", "amount")

    def at_round_end(self, state: State, region: Region) -> None:
        for place in regions_with(state, EVENT):
            pieces.remove_tokens(state, self.token, place, self.amount, self.card)


class CleanseEvents(OldWorldEffect):
    """Remove all corruption from regions with an Event."""

    name = "cleanse-events"

    def at_round_end(self, state: State, region: Region) -> None:
        for place in regions_with(state, EVENT):
            for god, amount in enumerate(state.corruption[place]):
                pieces.remove_corruption(state, god, place, amount, self.card)


class BanishAtEvent(OldWorldEffect):
    """Figures with an Event return to reserve; it then moves to the most corrupt region."""

    name = "banish-at-event"

    def at_round_end(self, state: State, region: Region) -> None:
        places = regions_with(state, EVENT)
        for place in places:
            for figure in state.figures[place]:
                pieces.remove_figure(state, figure, place, self.card)
        state.push(*[Ask(chooser(state), self, place) for place in places])

    def choices(self, state: State, ask: Ask) -> list[Move]:
        totals = [sum(tokens) for tokens in state.corruption]
        return picks.regions(leaders(unruined(state), totals))

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if move.region != ask.region:
            pieces.move_token(state, EVENT, ask.region, move.region, self.card)


class PurgeLeader(OldWorldEffect):
    """The god with the most VP loses `amount` corruption in each region with a `token`."""

    name = "purge-leader"
    takes = ("token", "amount")

    def at_round_end(self, state: State, region: Region) -> None:
        state.push(Ask(chooser(state), self))

    def choices(self, state: State, ask: Ask) -> list[Move]:
        ahead = leaders(state.rules.gods, state.vp)
        places = regions_with(state, self.token)
        if not any(state.corruption[place][god] for place in places for god in ahead):
            return []
        return [moves.choose_god(god) for god in ahead]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        for place in regions_with(state, self.token):
            pieces.remove_corruption(state, move.god, place, self.amount, self.card)


class Lynch(OldWorldEffect):
    """Where `threshold` of a `token` gather, the highest Threat with a `figure` gives one up."""

    name = "lynch"
    takes = ("token", "threshold", "figure")

    def at_round_end(self, state: State, region: Region) -> None:
        work: list[Step] = []
        for place in ALL_REGIONS:
            gods = [god for god in state.rules.gods if figures_of(state, god, place, (self.kind,))]
            if gods and state.tokens[place][self.token] >= self.threshold:
                victim = by_threat(state, gods)[-1]
                work.append(GiveUpFigure(victim, 1, self.card, place, (self.kind,)))
        state.push(*work)
