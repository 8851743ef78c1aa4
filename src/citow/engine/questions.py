"""Decisions that the rules, the dials and many cards all ask for."""

from typing import Final

from citow.engine import hands, moves, pieces
from citow.engine.board import figures_of, in_supply, regions_with, unruined
from citow.engine.constants import (
    ALL_KINDS,
    ALL_REGIONS,
    ALL_TOKENS,
    HERO,
    NO_TOKEN,
    NOWHERE,
    God,
    Kind,
    Region,
    Token,
)
from citow.engine.figures import distinct
from citow.engine.moves import DONE, Move
from citow.engine.state import State
from citow.engine.statements import Prompt
from citow.engine.steps import Question


class Picks(Question):
    """The same question, `left` times over."""

    def __init__(self, god: God, left: int, source: str) -> None:
        super().__init__(god)
        self.left: Final = left
        self.source: Final = source  # the card that asks, or "" for the rules or a dial

    def choices(self, state: State) -> list[Move]:
        raise NotImplementedError

    def moves(self, state: State) -> list[Move]:
        return self.choices(state) if self.left > 0 else []


class Discard(Picks):
    id = "discard"

    def __init__(self, god: God, left: int, source: str, optional: bool = False) -> None:
        super().__init__(god, left, source)
        self.optional: Final = optional

    def prompt(self, state: State) -> Prompt:
        kind = "may-discard" if self.optional else self.id
        return Prompt.of(kind, self.god, source=self.source, amount=self.left)

    def choices(self, state: State) -> list[Move]:
        cards = hands.discard_moves(state, self.god)
        return [*cards, DONE] if self.optional else cards

    def answer(self, state: State, move: Move) -> None:
        if move is not DONE:
            hands.discard(state, self.god, move.card, self.source)
            state.push(Discard(self.god, self.left - 1, self.source, self.optional))


class GiveUpFigure(Picks):
    """To a card, or without a source to a Hero (E2)."""

    id = "give-up-figure"

    def __init__(
        self, god: God, left: int, source: str, region: Region, kinds: tuple[Kind, ...] = ALL_KINDS
    ) -> None:
        super().__init__(god, left, source)
        self.region: Final = region
        self.kinds: Final = kinds

    def prompt(self, state: State) -> Prompt:
        kind = self.id if self.source else "hero-strikes"
        return Prompt.of(kind, self.god, self.region, source=self.source, amount=self.left)

    def choices(self, state: State) -> list[Move]:
        own = distinct(figures_of(state, self.god, self.region, self.kinds))
        return [moves.remove(one, moves.own_name(one, own), self.region) for one in own]

    def answer(self, state: State, move: Move) -> None:
        by = NO_TOKEN if self.source else HERO
        pieces.remove_figure(state, move.piece, self.region, self.source, by)
        state.push(GiveUpFigure(self.god, self.left - 1, self.source, self.region, self.kinds))


class PlaceToken(Picks):
    id = "place-token"

    def __init__(
        self,
        god: God,
        left: int,
        source: str,
        token: Token,
        among: tuple[Region, ...] = ALL_REGIONS,
    ) -> None:
        super().__init__(god, left, source)
        self.token: Final = token
        self.among: Final = among

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(self.id, self.god, token=self.token, source=self.source, amount=self.left)

    def choices(self, state: State) -> list[Move]:
        if in_supply(state, self.token) <= 0:
            return []
        return [moves.choose_region(region) for region in unruined(state, self.among)]

    def answer(self, state: State, move: Move) -> None:
        pieces.place_tokens(state, self.token, move.region, 1, self.source)
        state.push(PlaceToken(self.god, self.left - 1, self.source, self.token, self.among))


class RemoveToken(Picks):
    id = "remove-token"

    def __init__(self, god: God, left: int, source: str, token: Token = NO_TOKEN) -> None:
        super().__init__(god, left, source)
        self.token: Final = token  # of any type

    def prompt(self, state: State) -> Prompt:
        kind = "remove-any-token" if self.token == NO_TOKEN else self.id
        return Prompt.of(kind, self.god, token=self.token, source=self.source, amount=self.left)

    def choices(self, state: State) -> list[Move]:
        return [
            moves.choose_token(token, region)
            for token in (ALL_TOKENS if self.token == NO_TOKEN else (self.token,))
            for region in regions_with(state, token)
        ]

    def answer(self, state: State, move: Move) -> None:
        pieces.remove_tokens(state, move.token, move.region, 1, self.source)
        state.push(RemoveToken(self.god, self.left - 1, self.source, self.token))


class RemoveCorruption(Picks):
    id = "remove-corruption"

    def __init__(self, god: God, left: int, source: str, region: Region = NOWHERE) -> None:
        super().__init__(god, left, source)
        self.region: Final = region  # from anywhere

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(self.id, self.god, self.region, source=self.source, amount=self.left)

    def choices(self, state: State) -> list[Move]:
        return [
            moves.choose_corruption(god, region)
            for region in (ALL_REGIONS if self.region == NOWHERE else (self.region,))
            for god in state.rules.gods
            if state.corruption[region][god]
        ]

    def answer(self, state: State, move: Move) -> None:
        pieces.remove_corruption(state, move.god, move.region, 1, self.source)
        state.push(RemoveCorruption(self.god, self.left - 1, self.source, self.region))
