"""Upgrades that change a god's numbers or act in the summoning phase."""

from citow.engine import moves, pieces
from citow.engine.board import figures_of, regions_with
from citow.engine.constants import ALL_REGIONS, NO_SPACE, NO_TOKEN, NOWHERE, God, Region
from citow.engine.effects import base
from citow.engine.effects.base import UpgradeEffect
from citow.engine.events import SpaceBlocked
from citow.engine.figures import USED, Figure
from citow.engine.moves import Move
from citow.engine.spaces import free_space
from citow.engine.state import State
from citow.engine.steps import Ask


class FollowerStats(UpgradeEffect):
    """Your `figure` has a new `cost`, `attack`, `defence` or `domination` value."""

    name = "follower-stats"
    takes = ("figure",)
    may_take = ("cost", "attack", "defence", "domination")

    def stat(self, figure: Figure, stat: str, value: int) -> int:
        changed: int | None = getattr(self.spec, stat) if self.upgrades(figure) else None
        return value if changed is None else changed


class MagicSymbols(UpgradeEffect):
    """Each of your `figure` gives its region `amount` magic symbols."""

    name = "magic-symbols"
    takes = ("figure", "amount")

    def extra_symbols(self, state: State, region: Region) -> int:
        return self.amount * len([one for one in state.figures[region] if self.upgrades(one)])


class ExtraCards(UpgradeEffect):
    """Draw `amount` more cards in the draw phase."""

    name = "extra-cards"
    takes = ("amount",)

    def extra_cards(self, state: State, god: God) -> int:
        return self.amount if god == self.god else 0


class ExtraPower(UpgradeEffect):
    """`amount` more power each round."""

    name = "extra-power"
    takes = ("amount",)

    def extra_power(self, state: State, god: God) -> int:
        return self.amount if god == self.god else 0


class PairedPower(UpgradeEffect):
    """`amount` more power each round; a second upgrade with this effect adds its `bonus` too."""

    name = "paired-power"
    takes = ("amount", "bonus")

    def extra_power(self, state: State, god: God) -> int:
        if god != self.god:
            return 0
        pair = [e for e in state.effects("extra_power") if e.name == self.name and e.god == god]
        return self.amount + (0 if pair[0] is self else self.bonus)


class PowerPerTokenRegion(UpgradeEffect):
    """`amount` more power for each region with a `token` and a figure of yours, up to `limit`."""

    name = "power-per-token-region"
    takes = ("token", "amount", "limit")

    def extra_power(self, state: State, god: God) -> int:
        if god != self.god:
            return 0
        held = [at for at in regions_with(state, self.token) if figures_of(state, god, at)]
        return min(self.limit, self.amount * len(held))


class ThirdSpace(UpgradeEffect):
    """Every region has one more card space for you."""

    name = "third-space"
    trait = "adds-space"

    def extra_spaces(self, state: State, god: God, region: Region) -> int:
        return 1 if god == self.god else 0


class ReplaceCard(UpgradeEffect):
    """Once a round, play a card onto another, which is discarded."""

    name = "replace-card"

    def may_replace_card(self, state: State, god: God) -> bool:
        return god == self.god and not self.is_used(state)


class FreePioneer(UpgradeEffect):
    """Once a round each, your `figure` is summoned free to a region where you have no figure."""

    name = "free-pioneer"
    takes = ("figure",)

    def discounts(self, state: State, figure: Figure, origin: Region, region: Region) -> bool:
        return not figure.has(USED) and not figures_of(state, self.god, region)

    def on_discount(self, state: State, figure: Figure, region: Region) -> None:
        pieces.alter(state, figure, region, figure.with_mark(USED))


class FreeSummonToCard(UpgradeEffect):
    """Once a round, your `figure` is summoned free to a region where you have a card."""

    name = "free-summon-to-card"
    takes = ("figure",)

    def discounts(self, state: State, figure: Figure, origin: Region, region: Region) -> bool:
        if self.is_used(state):
            return False
        return any(state.rules.owner[card] == self.god for card in state.spaces[region] if card)

    def on_discount(self, state: State, figure: Figure, region: Region) -> None:
        self.use(state)


class CheapMove(UpgradeEffect):
    """Summoning your `figure` from one region to another costs `cost`."""

    name = "cheap-move"
    takes = ("figure", "cost")

    def discounts(self, state: State, figure: Figure, origin: Region, region: Region) -> bool:
        return origin != NOWHERE


class CorruptionOnSummon(UpgradeEffect):
    """Place `amount` corruption wherever you summon your `figure`."""

    name = "corruption-on-summon"
    takes = ("figure", "amount")

    def on_summon(self, state: State, god: God, move: Move, cost: int) -> None:
        if god == self.god and self.upgrades(move.piece):
            pieces.place_corruption(state, god, move.region, self.amount, self.card)


class TokenOnSummon(UpgradeEffect):
    """Once a round, put `amount` of a `token` where you summon your `figure`."""

    name = "token-on-summon"
    takes = ("figure", "token", "amount")

    def on_summon(self, state: State, god: God, move: Move, cost: int) -> None:
        if self.upgrades(move.piece) and not self.is_used(state) and not state.ruins[move.region]:
            self.use(state)
            pieces.place_tokens(state, self.token, move.region, self.amount, self.card)


class CarryToken(UpgradeEffect):
    """Your `figure` may take a `token` along when summoned from one region to another."""

    name = "carry-token"
    takes = ("figure", "token")

    def on_summon(self, state: State, god: God, move: Move, cost: int) -> None:
        if self.upgrades(move.piece) and move.origin != NOWHERE and not state.ruins[move.region]:
            state.push(Ask(god, self, move.region, optional=True, picked=(move.origin,)))

    def choices(self, state: State, ask: Ask) -> list[Move]:
        origin = ask.picked[0]
        return [moves.choose_token(self.token, origin)] if state.tokens[origin][self.token] else []

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        pieces.move_token(state, self.token, move.region, ask.region, self.card)


class BlockSpace(UpgradeEffect):
    """When summoned, your `figure` may stand in an empty card space until the clean-up."""

    name = "block-space"
    trait = "blocks-space"
    takes = ("figure",)

    def on_summon(self, state: State, god: God, move: Move, cost: int) -> None:
        if self.upgrades(move.piece):
            state.push(Ask(god, self, move.region, optional=True, figure=move.piece.lifted()))

    def choices(self, state: State, ask: Ask) -> list[Move]:
        is_free = free_space(state, ask.god, ask.region) != NO_SPACE
        return base.regions([ask.region] if is_free and self._arrived(state, ask) else [])

    def _arrived(self, state: State, ask: Ask) -> list[Figure]:
        """Another upgrade may have marked it as used, or stood it in a space already."""
        assert ask.figure is not None
        alike = (ask.figure, ask.figure.with_mark(USED))
        return [one for one in state.figures[ask.region] if one in alike]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        figure, space = self._arrived(state, ask)[0], free_space(state, ask.god, ask.region)
        pieces.alter(state, figure, ask.region, figure.blocking(space))
        state.emit(SpaceBlocked(figure.words, ask.region, self.card))


class SummonTwin(UpgradeEffect):
    """Once a round, a paid `figure` may bring a second; with `token`, once in each such region."""

    name = "summon-twin"
    takes = ("figure",)
    may_take = ("token",)

    def _scope(self, region: Region) -> Region:
        return NOWHERE if self.token == NO_TOKEN else region

    def on_summon(self, state: State, god: God, move: Move, cost: int) -> None:
        region = move.region
        if god != self.god or not cost or not self.upgrades(move.piece):
            return
        suits = self.token == NO_TOKEN or state.tokens[region][self.token]
        if suits and not self.is_used(state, self._scope(region)):
            self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return base.regions([ask.region] if state.reserve[self.god][self.kind] else [])

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        self.use(state, self._scope(ask.region))
        pieces.place_figure(state, self.god, self.kind, ask.region, self.card)


class March(UpgradeEffect):
    """As summoning ends, move up to `amount` of your `figure`, each to an adjacent region."""

    name = "march"
    takes = ("figure", "amount")

    def after_summoning(self, state: State, region: Region) -> None:
        self.ask(state, region, self.amount, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        if ask.figure is not None:
            return base.regions(state.rules.adjacent[ask.region])
        found: list[Move] = []
        for region in ALL_REGIONS:
            own = figures_of(state, self.god, region, (self.kind,))
            found += base.figures([one for one in own if not one.has(USED)], region)
        return found

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.figure is None:
            ask.again(state)
            state.push(Ask(self.god, self, move.region, stage="to", figure=move.piece))
        else:
            pieces.move_figure(state, ask.figure, ask.region, move.region, self.card)
            arrived = ask.figure.lifted()
            pieces.alter(state, arrived, move.region, arrived.with_mark(USED))
