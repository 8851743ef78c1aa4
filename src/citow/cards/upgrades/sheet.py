"""Upgrades that change a god's numbers."""

from citow.cards.holders import UpgradeEffect
from citow.engine.board import figures_of, regions_with
from citow.engine.figures import Figure
from citow.engine.names import God, Region
from citow.engine.state import State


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

    def extra_spaces(self, state: State, god: God, region: Region) -> int:
        return 1 if god == self.god else 0


class ReplaceCard(UpgradeEffect):
    """Once a round, play a card onto another, which is discarded."""

    name = "replace-card"

    def may_replace_card(self, state: State, god: God) -> bool:
        return god == self.god and not self.is_used(state)
