"""Prompts and refusals, as ids and numbers. `citow.text` makes sentences of them."""

from dataclasses import dataclass
from typing import Any, Self

from citow.content.ids import spelling
from citow.engine.constants import (
    GOD_IDS,
    NO_TOKEN,
    NOBODY,
    NOWHERE,
    REGION_IDS,
    TOKEN_IDS,
    God,
    Region,
    Token,
)
from citow.engine.figures import Figure


@dataclass(unsafe_hash=True)
class Statement:
    """The flat record that a sentence is made from."""

    kind: str
    god: str | None = None
    region: str | None = None
    origin: str | None = None
    figure: str | None = None  # as moves name it: "nurgle controlled cultist"
    token: str | None = None
    cards: tuple[str, ...] = ()
    source: str | None = None  # the card or upgrade that is the cause
    amount: int = 0
    values: tuple[int, ...] = ()
    detail: str | None = None

    @classmethod
    def of(
        cls,
        kind: str,
        god: God = NOBODY,
        region: Region = NOWHERE,
        origin: Region = NOWHERE,
        figure: Figure | None = None,
        token: Token = NO_TOKEN,
        cards: tuple[str, ...] = (),
        source: str = "",
        amount: int = 0,
        values: tuple[int, ...] = (),
        detail: str = "",
    ) -> Self:
        """From the engine's numbers."""
        return cls(
            kind,
            GOD_IDS[god],
            REGION_IDS[region],
            REGION_IDS[origin],
            None if figure is None else figure.words,
            TOKEN_IDS[token],
            cards,
            source or None,
            amount,
            values,
            detail or None,
        )

    def to_dict(self) -> dict[str, Any]:
        """With cards in their public spelling."""
        given = dict(vars(self))
        given["cards"], given["values"] = [spelling(card) for card in self.cards], list(self.values)
        given["source"] = spelling(self.source or "")
        return {key: value for key, value in given.items() if value}


class Prompt(Statement):
    """The question that `god` must answer: its kind is a step's id or an effect's name."""


class Refusal(Statement):
    """Why a move is illegal. `citow.engine.refusals` lists the kinds."""
