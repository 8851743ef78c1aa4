"""Chaos cards that place or move Old World tokens."""

from citow.cards import picks
from citow.cards.holders import CardEffect
from citow.engine import moves
from citow.engine.board import figures_of, unruined
from citow.engine.moves import Move
from citow.engine.names import Region
from citow.engine.pieces import move_token, place_tokens
from citow.engine.state import State
from citow.engine.steps import Ask


class AddToken(CardEffect):
    """On play, put `amount` of a `token` here; with `needs_figure`, only if you are present."""

    name = "add-token"
    takes = ("token", "amount")
    may_take = ("needs_figure",)

    def on_play(self, state: State, region: Region) -> None:
        if not self.spec.needs_figure or figures_of(state, self.god, region):
            place_tokens(state, self.token, region, self.amount, self.card)


class MoveToken(CardEffect):
    """On play, move one of `tokens` from here to any other unruined region."""

    name = "move-token"
    takes = ("tokens",)

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        region = ask.region
        if ask.stage:
            return picks.regions(unruined(state, picks.others(region)))
        here = [token for token in self.tokens if state.tokens[region][token]]
        return [moves.choose_token(token, region) for token in here]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        if ask.stage:
            move_token(state, ask.token, ask.region, move.region, self.card)
        else:
            state.push(Ask(self.god, self, ask.region, stage="to", token=move.token))


class PullToken(CardEffect):
    """On play, you may move a `token` here from an adjacent region."""

    name = "pull-token"
    takes = ("token",)

    def on_play(self, state: State, region: Region) -> None:
        self.ask(state, region, optional=True)

    def choices(self, state: State, ask: Ask) -> list[Move]:
        adjacent = state.rules.adjacent[ask.region]
        return [
            moves.choose_token(self.token, at) for at in adjacent if state.tokens[at][self.token]
        ]

    def answer(self, state: State, ask: Ask, move: Move) -> None:
        move_token(state, self.token, move.region, ask.region, self.card)
