"""What Old World cards do on the track: to the rules, and in the end phase (E3)."""

from citow.engine import moves, pieces
from citow.engine.board import figures_of, regions_with, unruined
from citow.engine.constants import ALL_REGIONS, EVENT, NOBODY, NOWHERE, God, Region
from citow.engine.effects import base
from citow.engine.effects.base import OldWorldEffect
from citow.engine.events import Released
from citow.engine.figures import Figure
from citow.engine.hands import draw
from citow.engine.moves import Move
from citow.engine.phases.battle import Bury, roll
from citow.engine.phases.corruption import dominates
from citow.engine.phases.hits import AssignHits, targets
from citow.engine.questions import Discard, GiveUpFigure, PlaceToken, RemoveToken
from citow.engine.standings import by_threat, chooser, leaders, score
from citow.engine.state import State
from citow.engine.steps import Ask, Step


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
            state.push(Bury())
            state.push(AssignHits(chooser(state), NOBODY, self.spared, source=self.card))


class HoldTheDead(OldWorldEffect):
    """Killed figures lie on this card until it leaves the track."""

    name = "hold-the-dead"
    trait = "collects-the-dead"

    def takes_the_dead(self) -> bool:
        return True

    def on_leave(self, state: State, region: Region) -> None:
        for figure in pieces.take_captives(state, self.card, NOWHERE, self.space):
            pieces.put(state, figure, NOWHERE)
            state.emit(Released(figure.words, NOWHERE, self.card))


class RaidEvents(OldWorldEffect):
    """As the battle phase ends, each god gives up `amount` figures in each region with an Event."""

    name = "raid-events"
    takes = ("amount",)

    def after_battle_phase(self, state: State, region: Region) -> None:
        if state.tokens[region][EVENT]:
            gods = state.rules.gods
            state.push_all([GiveUpFigure(god, self.amount, self.card, region) for god in gods])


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


def _gods_in(state: State, regions: tuple[Region, ...]) -> list[God]:
    return sorted({figure.god for region in regions for figure in state.figures[region]})


class DiscardInRegions(OldWorldEffect):
    """Each god with a figure in one of `regions` discards `amount` cards."""

    name = "discard-in-regions"
    takes = ("regions", "amount")

    def at_round_end(self, state: State, region: Region) -> None:
        state.push_all(
            [Discard(god, self.amount, self.card) for god in _gods_in(state, self.regions)]
        )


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
        state.push_all([Ask(chooser(state), self, place) for place in places])

    def choices(self, state: State, ask: Ask) -> list[Move]:
        totals = [sum(tokens) for tokens in state.corruption]
        return base.regions(leaders(unruined(state), totals))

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
        state.push_all(work)
