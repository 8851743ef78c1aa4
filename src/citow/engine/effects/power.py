"""Chaos cards that act on power, costs, hands and other cards, or that escape the clean-up."""

from citow.engine import hands, moves
from citow.engine.board import corruption_in, opponents_in
from citow.engine.constants import God, Region
from citow.engine.effects.base import AsksOnPlay, CardEffect
from citow.engine.events import Recovered, SetAside
from citow.engine.moves import Move
from citow.engine.phases.corruption import dominates
from citow.engine.phases.end import keep_card
from citow.engine.questions import Discard
from citow.engine.spaces import lift_card
from citow.engine.standings import change_power
from citow.engine.state import KILLS, PLACED, State
from citow.engine.steps import Ask


class CancelCards(CardEffect):
    """Other cards here lose their text; with `spare_own`, only those of opponents."""

    name = "cancel-cards"
    may_take = ("spare_own",)

    def cancels(self, card: str, god: God) -> bool:
        return god != self.god or not self.spec.spare_own


class SurchargeCards(CardEffect):
    """Opponents pay `amount` more to play a card here."""

    name = "surcharge-cards"
    takes = ("amount",)

    def extra_card_cost(self, state: State, god: God, card: str, region: Region) -> int:
        return 0 if god == self.god else self.amount


class SurchargeSummons(CardEffect):
    """Opponents pay `amount` more to summon a figure here."""

    name = "surcharge-summons"
    takes = ("amount",)

    def extra_summon_cost(self, state: State, god: God, region: Region) -> int:
        return 0 if god == self.god else self.amount


class DiscountInCorruption(CardEffect):
    """This card costs `amount` less in a region with `threshold` or more corruption tokens."""

    name = "discount-in-corruption"
    takes = ("amount", "threshold")

    def own_discount(self, state: State, region: Region) -> int:
        return self.amount if corruption_in(state, region) >= self.threshold else 0


class DrainPower(CardEffect):
    """On play, each opponent with a `figure` here loses `amount` power, and you gain `bonus`."""

    name = "drain-power"
    takes = ("figure", "amount", "bonus")

    def on_play(self, state: State, region: Region) -> None:
        for god in opponents_in(state, self.god, region, (self.kind,)):
            change_power(state, god, -self.amount, self.card)
        change_power(state, self.god, self.bonus, self.card)


class StrikesAnOpponent(AsksOnPlay):
    takes = ("amount",)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return [moves.choose_god(god) for god in opponents_in(state, self.god, ask.region)]


class SapPower(StrikesAnOpponent):
    """On play, one opponent with a figure here loses `amount` power."""

    name = "sap-power"

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        change_power(state, move.god, -self.amount, self.card)


class ForceDiscard(StrikesAnOpponent):
    """On play, one opponent with a figure here discards `amount` cards of its own choice."""

    name = "force-discard"

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        state.push(Discard(move.god, self.amount, self.card))


class DrawCards(CardEffect):
    """On play, draw `amount` cards."""

    name = "draw-cards"
    takes = ("amount",)

    def on_play(self, state: State, region: Region) -> None:
        hands.draw(state, self.god, self.amount, self.card)


class RecoverCard(AsksOnPlay):
    """On play, take a card with another title from your discard pile into your hand."""

    name = "recover-card"

    def choices(self, state: State, ask: Ask) -> list[Move]:
        pile = hands.titles(state.discards[self.god])
        return [moves.about_card("take", card) for card in pile if card != self.card]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        state.discards[self.god] = hands.without(state.discards[self.god], move.card)
        hands.add_to_hand(state, self.god, (move.card,))
        state.emit(Recovered(move.card, self.god, source=self.card))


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
    trait = "is-stored"
    takes = ("amount",)

    def on_clean_up(self, state: State, region: Region) -> None:
        if dominates(state, self.god, region) and state.spaces[region][self.space]:
            state.stored[self.god] += (lift_card(state, region, self.space),)
            state.emit(SetAside(self.god, source=self.card))

    def before_summoning(self, state: State, region: Region) -> None:
        self.ask(state, region, state.stored[self.god].count(self.card), optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        return [moves.about_card("discard", self.card)]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        state.stored[self.god] = hands.without(state.stored[self.god], self.card)
        state.discards[self.god] += (self.card,)
        change_power(state, self.god, self.amount, self.card)
        ask.again(state)
