"""Chaos cards, then upgrades, that win a domination, or that reward one or a ruin."""

from citow.engine import board, moves, pieces
from citow.engine.constants import WARPSTONE, God, Region
from citow.engine.effects import base
from citow.engine.effects.base import CardEffect, UpgradeEffect
from citow.engine.events import Swayed
from citow.engine.figures import Figure
from citow.engine.moves import Move
from citow.engine.phases.corruption import dominates
from citow.engine.pieces import place_corruption
from citow.engine.standings import gain_counters, meet_dial_condition, score
from citow.engine.state import COUNTER, KILLS, PLACED_IN_STEP, State, count_up
from citow.engine.steps import Ask


class AttackDominates(CardEffect):
    """Your figures here count their attack toward domination, not their number."""

    name = "attack-dominates"

    def weight(self, state: State, figure: Figure, value: int) -> int:
        return board.attack(state, figure) if figure.god == self.god else value


class IgnoreEnemyFigures(CardEffect):
    """Enemy figures here add nothing to domination."""

    name = "ignore-enemy-figures"

    def bans_weight(self, figure: Figure) -> bool:
        return figure.god != self.god


class LowerResistance(CardEffect):
    """Resistance here is `amount` lower."""

    name = "lower-resistance"
    takes = ("amount",)

    def extra_resistance(self, state: State, region: Region) -> int:
        return -self.amount


class DominationBonus(CardEffect):
    def bonus_in(self, state: State, region: Region) -> int:
        raise NotImplementedError

    def extra_domination(self, state: State, god: God, region: Region) -> int:
        return self.bonus_in(state, region) if god == self.god else 0


class DominationPerCorruption(DominationBonus):
    """`amount` more domination for each of your corruption tokens here."""

    name = "domination-per-corruption"
    takes = ("amount",)

    def bonus_in(self, state: State, region: Region) -> int:
        return self.amount * state.corruption[region][self.god]


class DominationPerToken(DominationBonus):
    """`amount` more domination for each of `tokens` here."""

    name = "domination-per-token"
    takes = ("tokens", "amount")

    def bonus_in(self, state: State, region: Region) -> int:
        return self.amount * sum([state.tokens[region][token] for token in self.tokens])


class DominationPerMagic(DominationBonus):
    """`amount` more domination for each Warpstone and magic symbol here, up to `limit`."""

    name = "domination-per-magic"
    takes = ("amount", "limit")

    def bonus_in(self, state: State, region: Region) -> int:
        magic = state.tokens[region][WARPSTONE] + board.magic_symbols(state, region)
        return min(self.limit, self.amount * magic)


class OutnumberingDomination(DominationBonus):
    """`amount` more domination if you have more figures here than each opponent."""

    name = "outnumbering-domination"
    takes = ("amount",)

    def bonus_in(self, state: State, region: Region) -> int:
        sides = [one.god for one in state.figures[region]]
        most = max([sides.count(god) for god in state.rules.gods if god != self.god])
        return self.amount if sides.count(self.god) > most else 0


class SwayFigures(CardEffect):
    """Up to `amount` enemy `figures` here count for you in domination, not for their owners."""

    name = "sway-figures"
    takes = ("figures", "amount")

    def before_domination(self, state: State, region: Region) -> None:
        self.ask(state, region, self.amount, optional=True)

    def _swayed(self, state: State, god: God, kind: int, region: Region) -> int:
        return state.this_phase.get((f"swayed-{kind}", god, region), 0)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        region = ask.region
        return base.figures(
            [
                one
                for one in board.enemies_of(state, self.god, region, self.kinds)
                if len(board.figures_of(state, one.god, region, (one.kind,)))
                > self._swayed(state, one.god, one.kind, region)
            ],
            region,
        )

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        figure = move.piece
        count_up(state.this_phase, f"swayed-{figure.kind}", figure.god, ask.region)
        count_up(state.this_phase, f"sway-{self.space}", figure.god, ask.region, -1)
        count_up(state.this_phase, f"sway-{self.space}", self.god, ask.region)
        state.emit(Swayed(figure.words, ask.region, self.card, self.god))
        ask.again(state)

    def extra_domination(self, state: State, god: God, region: Region) -> int:
        return state.this_phase.get((f"sway-{self.space}", god, region), 0)


class DominationReward(CardEffect):
    """With `figures`, only where you have one of those. On an upgrade, for every region."""

    fits = ("card", "upgrade")
    takes = ("amount",)
    may_take = ("figures",)

    def reward(self, state: State, region: Region) -> None:
        raise NotImplementedError

    def after_domination(self, state: State, region: Region) -> None:
        present = not self.kinds or board.figures_of(state, self.god, region, self.kinds)
        if present and dominates(state, self.god, region):
            self.reward(state, region)


class CorruptionForDomination(DominationReward):
    """Place `amount` corruption when you dominate; with `figures`, only where you have one."""

    name = "corruption-for-domination"

    def reward(self, state: State, region: Region) -> None:
        place_corruption(state, self.god, region, self.amount, self.card)


class VpForDomination(DominationReward):
    """Gain `amount` VP when you dominate; with `figures`, only where you have one."""

    name = "vp-for-domination"

    def reward(self, state: State, region: Region) -> None:
        score(state, self.god, self.amount, "card", region, self.card)


class CounterForDomination(DominationReward):
    """Gain `amount` dial counters when you dominate; with `figures`, only where you have one."""

    name = "counter-for-domination"

    def reward(self, state: State, region: Region) -> None:
        gain_counters(state, self.god, region, self.amount, self.card)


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
        if placed >= self.amount and board.figures_of(state, god, region, (self.kind,)):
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
        if board.figures_of(state, self.god, region):
            self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        if ask.stage:
            return base.figures(board.figures_of(state, self.god, ask.region), ask.region)
        return base.regions(at for at in board.regions_with(state, self.token) if at != ask.region)

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.stage:
            pieces.move_figure(state, move.piece, ask.region, ask.picked[0], self.card)
            ask.again(state)
        else:
            left = len(board.figures_of(state, self.god, ask.region))
            state.push(Ask(self.god, self, ask.region, left, True, "figures", (move.region,)))


class CorruptionAfterRuin(UpgradeEffect):
    """After a ruin with your corruption is scored, place `amount` in one adjacent region."""

    name = "corruption-after-ruin"
    takes = ("amount",)

    def after_ruin_scoring(self, state: State, region: Region) -> None:
        if state.corruption[region][self.god]:
            self.ask(state, region)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return base.regions(board.unruined(state, state.rules.adjacent[ask.region]))

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.place_corruption(state, self.god, move.region, self.amount, self.card, earns=False)


class SwapBeforeHeroes(UpgradeEffect):
    """Before Heroes strike, you may turn one `token` `into` another where you have a figure."""

    name = "swap-before-heroes"
    takes = ("token", "into")

    def before_heroes(self, state: State, region: Region) -> None:
        if board.in_supply(state, self.into) > 0:
            self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return [
            moves.choose_token(self.token, region)
            for region in board.unruined(state, board.regions_with(state, self.token))
            if board.figures_of(state, self.god, region)
        ]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.swap_token(state, self.token, self.into, move.region, self.card)
