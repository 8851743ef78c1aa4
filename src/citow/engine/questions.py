"""Decisions that the rules, the dials and many cards all ask for."""

from dataclasses import dataclass, replace
from typing import ClassVar

from citow.engine import hands, moves, pieces
from citow.engine.board import figures_of, in_supply, regions_with, unruined
from citow.engine.figures import distinct
from citow.engine.moves import DONE, Move
from citow.engine.names import (
    ALL_KINDS,
    ALL_REGIONS,
    ALL_TOKENS,
    HERO,
    NO_TOKEN,
    NOWHERE,
    Kind,
    Region,
    Token,
)
from citow.engine.state import State
from citow.engine.statements import Prompt
from citow.engine.steps import Question


@dataclass(frozen=True)
class Picks(Question):
    """The same question, `left` times over."""

    left: int
    source: str  # the card that asks, or "" for the rules or a dial

    def again(self, state: State) -> None:
        if self.left > 1:
            state.push(replace(self, left=self.left - 1))


@dataclass(frozen=True)
class Discard(Picks):
    id: ClassVar[str] = "discard"
    optional: bool = False

    def prompt(self, state: State) -> Prompt:
        kind = "may-discard" if self.optional else self.id
        return Prompt.of(kind, self.god, source=self.source, amount=self.left)

    def moves(self, state: State) -> list[Move]:
        cards = [moves.about_card("discard", card) for card in hands.titles(state.hands[self.god])]
        return [*cards, DONE] if self.optional else cards

    def answer(self, state: State, move: Move) -> None:
        if move is not DONE:
            hands.discard(state, self.god, move.card, self.source)
            self.again(state)


@dataclass(frozen=True)
class GiveUpFigure(Picks):
    """To a card, or without a source to a Hero (E2)."""

    id: ClassVar[str] = "give-up-figure"
    region: Region
    kinds: tuple[Kind, ...] = ALL_KINDS

    def prompt(self, state: State) -> Prompt:
        kind = self.id if self.source else "hero-strikes"
        return Prompt.of(kind, self.god, self.region, source=self.source, amount=self.left)

    def moves(self, state: State) -> list[Move]:
        own = distinct(figures_of(state, self.god, self.region, self.kinds))
        return [moves.remove(one, moves.own_name(one, own), self.region) for one in own]

    def answer(self, state: State, move: Move) -> None:
        by = NO_TOKEN if self.source else HERO
        pieces.remove_figure(state, move.piece, self.region, self.source, by)
        self.again(state)


@dataclass(frozen=True)
class PlaceToken(Picks):
    id: ClassVar[str] = "place-token"
    token: Token
    among: tuple[Region, ...] = ALL_REGIONS

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(self.id, self.god, token=self.token, source=self.source, amount=self.left)

    def moves(self, state: State) -> list[Move]:
        if in_supply(state, self.token) <= 0:
            return []
        return [moves.choose_region(region) for region in unruined(state, self.among)]

    def answer(self, state: State, move: Move) -> None:
        pieces.place_tokens(state, self.token, move.region, 1, self.source)
        self.again(state)


@dataclass(frozen=True)
class RemoveToken(Picks):
    id: ClassVar[str] = "remove-token"
    token: Token = NO_TOKEN  # of any type

    def prompt(self, state: State) -> Prompt:
        kind = "remove-any-token" if self.token == NO_TOKEN else self.id
        return Prompt.of(kind, self.god, token=self.token, source=self.source, amount=self.left)

    def moves(self, state: State) -> list[Move]:
        return [
            moves.choose_token(token, region)
            for token in (ALL_TOKENS if self.token == NO_TOKEN else (self.token,))
            for region in regions_with(state, token)
        ]

    def answer(self, state: State, move: Move) -> None:
        pieces.remove_tokens(state, move.token, move.region, 1, self.source)
        self.again(state)


@dataclass(frozen=True)
class RemoveCorruption(Picks):
    id: ClassVar[str] = "remove-corruption"
    region: Region = NOWHERE  # from anywhere

    def prompt(self, state: State) -> Prompt:
        return Prompt.of(self.id, self.god, self.region, source=self.source, amount=self.left)

    def moves(self, state: State) -> list[Move]:
        return [
            moves.choose_corruption(god, region)
            for region in (ALL_REGIONS if self.region == NOWHERE else (self.region,))
            for god in state.rules.gods
            if state.corruption[region][god]
        ]

    def answer(self, state: State, move: Move) -> None:
        pieces.remove_corruption(state, move.god, move.region, 1, self.source)
        self.again(state)
