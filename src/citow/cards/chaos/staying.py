"""Chaos cards that can escape the clean-up (E1)."""

from citow.cards.holders import CardEffect
from citow.engine import hands, moves
from citow.engine.moves import Move
from citow.engine.names import Region
from citow.engine.phases.corruption import dominates
from citow.engine.phases.end import keep_card
from citow.engine.spaces import lift_card
from citow.engine.standings import change_power
from citow.engine.state import KILLS, PLACED, State
from citow.engine.steps import Ask


class StayAfterKill(CardEffect):
    """If you killed a figure here this round, you may leave this card for the next."""

    name = "stay-after-kill"

    def on_clean_up(self, state: State, region: Region) -> None:
        if (KILLS, self.god, region) in state.this_round:
            self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return [moves.about_card("keep", self.card)]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        keep_card(state, ask.region, self.space)


class StayAfterCorruption(CardEffect):
    """If you added corruption here this round, this card stays, unless the region is ruined."""

    name = "stay-after-corruption"

    def on_clean_up(self, state: State, region: Region) -> None:
        if (PLACED, self.god, region) in state.this_round and not state.ruins[region]:
            keep_card(state, region, self.space)


class StorePower(CardEffect):
    """If you dominated here, set this aside; discard it before summoning for `amount` power."""

    name = "store-power"
    takes = ("amount",)

    def on_clean_up(self, state: State, region: Region) -> None:
        if dominates(state, self.god, region) and state.spaces[region][self.space]:
            state.stored[self.god] += (lift_card(state, region, self.space),)
            state.emit("store", self.god, source=self.card)

    def before_summoning(self, state: State, region: Region) -> None:
        self.ask(state, region, state.stored[self.god].count(self.card), optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return [moves.about_card("discard", self.card)]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        state.stored[self.god] = hands.without(state.stored[self.god], self.card)
        state.discards[self.god] += (self.card,)
        change_power(state, self.god, self.amount, self.card)
        ask.again(state)
