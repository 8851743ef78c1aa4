"""Chaos cards that act on power, costs, hands and other cards."""

from citow.cards.holders import CardEffect
from citow.engine import hands, moves
from citow.engine.board import corruption_in, opponents_in
from citow.engine.moves import Move
from citow.engine.names import God, Region
from citow.engine.questions import Discard
from citow.engine.standings import change_power
from citow.engine.state import State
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


class StrikesAnOpponent(CardEffect):
    takes = ("amount",)

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region)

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


class RecoverCard(CardEffect):
    """On play, take a card with another title from your discard pile into your hand."""

    name = "recover-card"

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        pile = hands.titles(state.discards[self.god])
        return [moves.about_card("take", card) for card in pile if card != self.card]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        state.discards[self.god] = hands.without(state.discards[self.god], move.card)
        hands.add_to_hand(state, self.god, (move.card,))
        state.emit("recover", self.god, cards=(move.card,), source=self.card)
