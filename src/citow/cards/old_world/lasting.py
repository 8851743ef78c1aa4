"""How Old World cards change the rules while they are on the track."""

from citow.cards.holders import OldWorldEffect
from citow.engine import pieces
from citow.engine.figures import Figure
from citow.engine.hits import AssignHits, targets
from citow.engine.names import EVENT, NOBODY, NOWHERE, God, Region
from citow.engine.phases.battle import Bury, roll
from citow.engine.phases.corruption import dominates
from citow.engine.questions import GiveUpFigure
from citow.engine.standings import chooser, score
from citow.engine.state import State


class FewerCardSpaces(OldWorldEffect):
    """Regions with a `token` have one card space fewer, for everyone but `god`."""

    name = "fewer-card-spaces"
    takes = ("token",)
    may_take = ("god",)

    def extra_spaces(self, state: State, god: God, region: Region) -> int:
        return -1 if god != self.spared and state.tokens[region][self.token] else 0


class SurchargeMagic(OldWorldEffect):
    """Cards with a magic symbol cost `amount` more to play."""

    name = "surcharge-magic"
    takes = ("amount",)

    def extra_card_cost(self, state: State, god: God, card: str, region: Region) -> int:
        return self.amount if state.rules.chaos[card].magic else 0


class BanSummons(OldWorldEffect):
    """`figures` cannot be summoned into regions with an Event."""

    name = "ban-summons"
    takes = ("figures",)

    def bans_arriving(self, state: State, figure: Figure, region: Region) -> bool:
        return figure.kind in self.kinds and state.tokens[region][EVENT] > 0


class CapDice(OldWorldEffect):
    """In regions with an Event each god rolls at most `limit` dice in a battle."""

    name = "cap-dice"
    takes = ("limit",)

    def dice_allowed(self, state: State, region: Region, value: int) -> int:
        return min(value, self.limit) if state.tokens[region][EVENT] else value


class StrayDice(OldWorldEffect):
    """In the battle phase `amount` early dice strike where a `token` is, sparing `god`."""

    name = "stray-dice"
    takes = ("token", "amount")
    may_take = ("god",)

    def after_early_dice(self, state: State, region: Region) -> None:
        if state.phase != "battle" or not state.tokens[region][self.token]:
            return
        if targets(state, NOBODY, region, self.spared):
            roll(state, NOBODY, self.amount, early=True, source=self.card)
            state.push(AssignHits(chooser(state), NOBODY, self.spared, source=self.card), Bury())


class HoldTheDead(OldWorldEffect):
    """Killed figures lie on this card until it leaves the track."""

    name = "hold-the-dead"

    def takes_the_dead(self) -> bool:
        return True

    def on_leave(self, state: State, region: Region) -> None:
        for figure in pieces.take_captives(state, self.card, NOWHERE, self.space):
            pieces.put(state, figure, NOWHERE)
            state.emit("release", figure=figure, source=self.card)


class RaidEvents(OldWorldEffect):
    """As the battle phase ends, each god gives up `amount` figures in each region with an Event."""

    name = "raid-events"
    takes = ("amount",)

    def after_battle_phase(self, state: State, region: Region) -> None:
        if state.tokens[region][EVENT]:
            gods = state.rules.gods
            state.push(*[GiveUpFigure(god, self.amount, self.card, region) for god in gods])


class ResistancePerToken(OldWorldEffect):
    """Each `token` adds `amount` to its region's Resistance."""

    name = "resistance-per-token"
    takes = ("token", "amount")

    def extra_resistance(self, state: State, region: Region) -> int:
        return self.amount * state.tokens[region][self.token]


class VpForTokenRegion(OldWorldEffect):
    """Whoever dominates a region with a `token` gains `amount` more VP."""

    name = "vp-for-token-region"
    takes = ("token", "amount")

    def after_domination(self, state: State, region: Region) -> None:
        for god in state.rules.gods:
            if state.tokens[region][self.token] and dominates(state, god, region):
                score(state, god, self.amount, "card", region, self.card)


class LessCorruption(OldWorldEffect):
    """In the corruption step each god places `amount` tokens fewer in regions with an Event."""

    name = "less-corruption"
    takes = ("amount",)

    def corruption_due(self, state: State, god: God, region: Region, value: int) -> int:
        return value - self.amount if state.tokens[region][EVENT] else value
