"""Chaos cards that add, remove or hinder corruption."""

from citow.engine import moves
from citow.engine.board import figures_of
from citow.engine.constants import NOBODY, God, Region
from citow.engine.effects.base import CardEffect
from citow.engine.moves import Move
from citow.engine.pieces import place_corruption, remove_corruption, remove_figure
from citow.engine.questions import RemoveCorruption
from citow.engine.state import KILLS, State
from citow.engine.steps import Ask


class BanCorruption(CardEffect):
    """Nobody can add corruption here."""

    name = "ban-corruption"

    def bans_corruption(self) -> bool:
        return True


class AddCorruption(CardEffect):
    """On play, place `amount` corruption here."""

    name = "add-corruption"
    takes = ("amount",)

    def on_play(self, state: State, region: Region) -> None:
        place_corruption(state, self.god, region, self.amount, self.card)


class SpreadCorruption(CardEffect):
    """On play, place `amount` corruption here if you have some in an adjacent region."""

    name = "spread-corruption"
    takes = ("amount",)

    def on_play(self, state: State, region: Region) -> None:
        if any(state.corruption[other][self.god] for other in state.rules.adjacent[region]):
            place_corruption(state, self.god, region, self.amount, self.card)


class TakeCorruptionAway(CardEffect):
    """On play, remove `amount` corruption tokens of any god from here."""

    name = "remove-corruption"
    takes = ("amount",)

    def on_play(self, state: State, region: Region) -> None:
        state.push(RemoveCorruption(self.god, self.amount, self.card, region))


class StealCorruption(CardEffect):
    """On play, replace `amount` opposing corruption tokens here with your own."""

    name = "steal-corruption"
    takes = ("amount",)

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region, self.amount)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return [
            moves.choose_corruption(god, ask.region)
            for god in state.rules.gods
            if god != self.god and state.corruption[ask.region][god]
        ]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        remove_corruption(state, move.god, ask.region, 1, self.card)
        place_corruption(state, self.god, ask.region, 1, self.card)
        ask.again(state)


class CorruptionAfterDeath(CardEffect):
    """As the battle phase ends, place `amount` corruption here if a figure died here this round."""

    name = "corruption-after-death"
    takes = ("amount",)

    def after_battle_phase(self, state: State, region: Region) -> None:
        if any((KILLS, god, region) in state.this_round for god in (*state.rules.gods, NOBODY)):
            place_corruption(state, self.god, region, self.amount, self.card)


class StopCultists(CardEffect):
    """In the corruption step, `amount` cultists of each opponent here place nothing."""

    name = "stop-cultists"
    takes = ("amount",)

    def corruption_due(self, state: State, god: God, region: Region, value: int) -> int:
        return value if god == self.god else value - self.amount


class MoreCorruption(CardEffect):
    """In the corruption step, if you place any corruption here, place `amount` more."""

    name = "more-corruption"
    takes = ("amount",)

    def corruption_due(self, state: State, god: God, region: Region, value: int) -> int:
        return value + self.amount if god == self.god and value else value


class CorruptionWithToken(CardEffect):
    """In the corruption step, place `amount` more corruption here if one of `tokens` is here."""

    name = "corruption-with-token"
    takes = ("tokens", "amount")

    def corruption_due(self, state: State, god: God, region: Region, value: int) -> int:
        present = any(state.tokens[region][token] for token in self.tokens)
        return value + self.amount if god == self.god and present else value


class SacrificeFigures(CardEffect):
    """Before the ruin check, remove your figures here: `amount` corruption for each `threshold`."""

    name = "sacrifice-figures"
    takes = ("amount", "threshold")

    def before_ruin_check(self, state: State, region: Region) -> None:
        own = figures_of(state, self.god, region)
        for figure in own:
            remove_figure(state, figure, region, self.card)
        amount = len(own) // self.threshold * self.amount
        place_corruption(state, self.god, region, amount, self.card)
