"""Upgrades that act on domination, ruin and the end of the round."""

from citow.cards import picks
from citow.cards.holders import UpgradeEffect
from citow.engine import moves, pieces
from citow.engine.board import figures_of, in_supply, regions_with, unruined
from citow.engine.moves import Move
from citow.engine.names import God, Region
from citow.engine.phases.corruption import dominates
from citow.engine.standings import meet_dial_condition, score
from citow.engine.state import COUNTER, KILLS, PLACED_IN_STEP, State
from citow.engine.steps import Ask


class VpForBloodyDomination(UpgradeEffect):
    """Dominating a region after a kill of yours there this round gives `amount` more VP."""

    name = "vp-for-bloody-domination"
    takes = ("amount",)

    def after_domination(self, state: State, region: Region) -> None:
        if dominates(state, self.god, region) and (KILLS, self.god, region) in state.this_round:
            score(state, self.god, self.amount, "card", region, self.card)


class VpPerTokenDominated(UpgradeEffect):
    """Gain `amount` VP for each `token` in a region that you dominate."""

    name = "vp-per-token-dominated"
    takes = ("token", "amount")

    def after_domination(self, state: State, region: Region) -> None:
        if dominates(state, self.god, region):
            amount = self.amount * state.tokens[region][self.token]
            score(state, self.god, amount, "card", region, self.card)


class CounterWithFigure(UpgradeEffect):
    """Placing `amount` corruption in the step where your `figure` is meets your dial condition."""

    name = "counter-with-figure"
    takes = ("figure", "amount")

    def on_corruption(self, state: State, god: God, region: Region) -> None:
        if god != self.god or (COUNTER, god, region) in state.this_phase:
            return
        placed = state.this_phase.get((PLACED_IN_STEP, god, region), 0)
        if placed >= self.amount and figures_of(state, god, region, (self.kind,)):
            meet_dial_condition(state, god, region, self.card)


class VpPerRuin(UpgradeEffect):
    """Gain `amount` VP whenever a region is ruined."""

    name = "vp-per-ruin"
    takes = ("amount",)

    def on_ruin(self, state: State, region: Region) -> None:
        score(state, self.god, self.amount, "card", region, self.card)


class FleeRuin(UpgradeEffect):
    """When a region is ruined, you may move your figures from it to one region with a `token`."""

    name = "flee-ruin"
    takes = ("token",)

    def on_ruin(self, state: State, region: Region) -> None:
        if figures_of(state, self.god, region):
            self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        if ask.stage:
            return picks.figures(figures_of(state, self.god, ask.region), ask.region)
        return picks.regions(at for at in regions_with(state, self.token) if at != ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.stage:
            pieces.move_figure(state, move.piece, ask.region, ask.picked[0], self.card)
            ask.again(state)
        else:
            left = len(figures_of(state, self.god, ask.region))
            state.push(Ask(self.god, self, ask.region, left, True, "figures", (move.region,)))


class CorruptionAfterRuin(UpgradeEffect):
    """After a ruin with your corruption is scored, place `amount` in one adjacent region."""

    name = "corruption-after-ruin"
    takes = ("amount",)

    def after_ruin_scoring(self, state: State, region: Region) -> None:
        if state.corruption[region][self.god]:
            self.ask(state, region)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return picks.regions(unruined(state, state.rules.adjacent[ask.region]))

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.place_corruption(state, self.god, move.region, self.amount, self.card, earns=False)


class SwapBeforeHeroes(UpgradeEffect):
    """Before Heroes strike, you may turn one `token` `into` another where you have a figure."""

    name = "swap-before-heroes"
    takes = ("token", "into")

    def before_heroes(self, state: State, region: Region) -> None:
        if in_supply(state, self.into) > 0:
            self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return [
            moves.choose_token(self.token, region)
            for region in unruined(state, regions_with(state, self.token))
            if figures_of(state, self.god, region)
        ]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.swap_token(state, self.token, self.into, move.region, self.card)
